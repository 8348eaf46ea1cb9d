#pragma once

// The C functions that declarations become, each with its checks and its bodies compiled in.

#include "core/api.h"
#include "ruby/convert.h"

namespace molt::ruby {

/// A call's arguments, with the object first if the body takes it.
struct Arguments {
    int count = 0;
    const VALUE* given = nullptr;
    VALUE self = Qundef;

    [[nodiscard]] int objects() const { return self == Qundef ? 0 : 1; }
    [[nodiscard]] VALUE at(int index) const {
        if (self != Qundef && index-- == 0) return self;
        return index < count ? given[index] : Qundef;
    }
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <std::size_t index, class T>
struct Held {
    decltype(Convert<T>::from(Qnil)) value;

    /// Converting a later argument may have run a script, which may have disposed of this one.
    decltype(auto) take() {
        if constexpr (std::derived_from<T, rgss::Object>)
            return Convert<T>::alive(value);
        else
            return std::move(value);
    }
};

template <class Body, class Parameters = api::Signature<Body>::Parameters>
struct Caller;

template <class Body, class... T>
struct Caller<Body, std::tuple<T...>> {
    static constexpr int most = sizeof...(T);
    static constexpr int least = (most - ... - int{is_optional<T>});

    static VALUE call(const Arguments& arguments) { return call(arguments, std::index_sequence_for<T...>()); }

    template <std::size_t... index>
    static VALUE call([[maybe_unused]] const Arguments& arguments, std::index_sequence<index...>) {
        struct All : Held<index, T>... {};
        // The braces make the first bad argument the one that is reported.
        [[maybe_unused]] All all{{Convert<T>::from(arguments.at(index))}...};
        const auto run = [&]() -> decltype(auto) {
            return Body()(*current_runtime, all.Held<index, T>::take()...);
        };
        using Result = std::remove_cvref_t<decltype(run())>;
        if constexpr (std::is_void_v<Result>) {
            run();
            return Qnil;
        } else {
            return Convert<Result>::to(run());
        }
    }
};

/// `counts` has the least and the most of each body.
[[noreturn]] void wrong_count(const Arguments& arguments, std::initializer_list<std::pair<int, int>> counts);

template <class... Bodies>
[[gnu::noinline]] VALUE method_thunk(int count, const VALUE* given, VALUE self) {
    return guarded([&] {
        const Arguments arguments{count, given, self};
        const int all = count + arguments.objects();
        VALUE result = Qnil;
        const bool called = ((all >= Caller<Bodies>::least && all <= Caller<Bodies>::most &&
                              (result = Caller<Bodies>::call(arguments), true)) ||
                             ...);
        if (!called) wrong_count(arguments, {{Caller<Bodies>::least, Caller<Bodies>::most}...});
        return result;
    });
}

template <class... Bodies>
VALUE function_thunk(int count, const VALUE* given, VALUE) {
    return method_thunk<Bodies...>(count, given, Qundef);
}

template <class T>
VALUE allocate(VALUE ruby_class) {
    return guarded([&] {
        if constexpr (std::is_constructible_v<T, rgss::Runtime&>)
            return twin_of(std::make_shared<T>(*current_runtime), ruby_class, Twins<T>::type);
        else
            return twin_of(std::make_shared<T>(), ruby_class, Twins<T>::type);
    });
}

} // namespace molt::ruby
