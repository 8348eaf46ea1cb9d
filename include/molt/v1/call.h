#pragma once

// How `Engine::add` makes a C++ function callable. None of it is for a program to use.

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace molt::v1::detail {

struct Type {
    enum class Kind { Boolean, Integer, Number, String, Optional, List };

    Kind kind;
    const Type* inner = nullptr;
};

/// One call from a script. Each `read` is of the argument or the item in hand, and throws if that is unfit.
class Call {
public:
    using ReadItem = void (*)(Call& call, void* list);
    using PushItem = void (*)(Call& call, const void* list, std::size_t index);

    virtual ~Call() = default;

    virtual void next_argument() = 0;
    [[nodiscard]] virtual bool is_nil() = 0;
    virtual bool read_boolean() = 0;
    virtual std::int64_t read_integer(std::int64_t least, std::uint64_t most) = 0;
    virtual double read_number(bool single) = 0;
    /// It has a zero byte after it, and lasts until the call returns.
    virtual std::string_view read_string() = 0;
    virtual void read_list(void* list, ReadItem read_item) = 0;

    virtual void push_nil() = 0;
    virtual void push_boolean(bool value) = 0;
    virtual void push_integer(std::int64_t value) = 0;
    virtual void push_number(double value) = 0;
    virtual void push_string(std::string_view value) = 0;
    virtual void push_list(const void* list, std::size_t size, PushItem push_item) = 0;
};

struct Function {
    std::string signature, doc;
    bool acts = false;
    std::vector<Type> parameters, results;
    std::function<void(Call&)> body; ///< Empty if the program gave a null function.
};

template <class T>
struct Convert {
    static_assert(!std::is_same_v<T, T>,
                  "an added function takes and returns only bool, integers, float, double, "
                  "strings, and std::optional and std::vector of those");
};

template <>
struct Convert<bool> {
    static constexpr Type type{Type::Kind::Boolean};
    static bool read(Call& call) { return call.read_boolean(); }
    static void push(Call& call, bool value) { call.push_boolean(value); }
};

template <class T, class... Others>
concept OneOf = (std::same_as<T, Others> || ...);

/// A character is left out, since it could mean a number or a string.
template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t) && !OneOf<T, char, wchar_t, char8_t, char16_t, char32_t>)
struct Convert<T> {
    static constexpr Type type{Type::Kind::Integer};
    static T read(Call& call) {
        return static_cast<T>(
            call.read_integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
    static void push(Call& call, T value) {
        if (!std::in_range<std::int64_t>(value))
            throw std::range_error("its result, " + std::to_string(value) + ", is too large for Lua");
        call.push_integer(static_cast<std::int64_t>(value));
    }
};

template <std::floating_point T>
struct Convert<T> {
    static constexpr Type type{Type::Kind::Number};
    static T read(Call& call) { return static_cast<T>(call.read_number(std::is_same_v<T, float>)); }
    static void push(Call& call, T value) { call.push_number(static_cast<double>(value)); }
};

template <OneOf<std::string, std::string_view> T>
struct Convert<T> {
    static constexpr Type type{Type::Kind::String};
    static T read(Call& call) { return T(call.read_string()); }
    static void push(Call& call, std::string_view value) { call.push_string(value); }
};

template <>
struct Convert<const char*> {
    static constexpr Type type{Type::Kind::String};
    static const char* read(Call& call) { return call.read_string().data(); }
    static void push(Call& call, const char* value) { value ? call.push_string(value) : call.push_nil(); }
};

template <class T>
struct Convert<std::optional<T>> {
    static constexpr Type type{Type::Kind::Optional, &Convert<T>::type};
    static std::optional<T> read(Call& call) {
        if (call.is_nil()) return std::nullopt;
        return Convert<T>::read(call);
    }
    static void push(Call& call, const std::optional<T>& value) {
        value ? Convert<T>::push(call, *value) : call.push_nil();
    }
};

template <class T>
struct Convert<std::vector<T>> {
    static_assert(Convert<T>::type.kind != Type::Kind::Optional, "a list can't have gaps");

    static constexpr Type type{Type::Kind::List, &Convert<T>::type};
    static std::vector<T> read(Call& call) {
        std::vector<T> items;
        call.read_list(&items, [](Call& in, void* list) {
            static_cast<std::vector<T>*>(list)->push_back(Convert<T>::read(in));
        });
        return items;
    }
    static void push(Call& call, const std::vector<T>& items) {
        call.push_list(&items, items.size(), [](Call& out, const void* list, std::size_t index) {
            Convert<T>::push(out, (*static_cast<const std::vector<T>*>(list))[index]);
        });
    }
};

template <class T>
using ConvertOf = Convert<std::remove_cvref_t<T>>;

template <class T>
struct Results {
    static std::vector<Type> types() { return {Convert<T>::type}; }
    static void push(Call& call, const T& result) { Convert<T>::push(call, result); }
};

template <class... T>
struct Results<std::tuple<T...>> {
    static std::vector<Type> types() { return {ConvertOf<T>::type...}; }
    static void push(Call& call, const auto& results) {
        std::apply([&](const auto&... each) { (ConvertOf<T>::push(call, each), ...); }, results);
    }
};

template <class A, class B>
struct Results<std::pair<A, B>> : Results<std::tuple<A, B>> {};
template <>
struct Results<void> : Results<std::tuple<>> {};

template <class T>
auto argument(Call& call) {
    call.next_argument();
    return ConvertOf<T>::read(call);
}

/// The last parameter only carries the types of `body`'s signature.
template <class F, class R, class... A>
Function wrap(F body, const std::function<R(A...)>*) {
    using Out = Results<std::remove_cvref_t<R>>;
    static_assert(std::is_invocable_v<F&, std::remove_cvref_t<A>...>,
                  "an added function can't change its arguments; take them by value or const reference");
    Function function;
    if constexpr (std::is_pointer_v<F> || std::same_as<F, std::function<R(A...)>>)
        if (!body) return function;
    function.parameters = {ConvertOf<A>::type...};
    function.results = Out::types();
    // Shared, since a std::function has to be copyable and a lambda needn't be.
    function.body = [held = std::make_shared<F>(std::move(body))]([[maybe_unused]] Call& call) {
        std::tuple<std::remove_cvref_t<A>...> arguments{argument<A>(call)...}; // braces keep them in order
        if constexpr (std::is_void_v<R>)
            std::apply(*held, std::move(arguments));
        else
            Out::push(call, std::apply(*held, std::move(arguments)));
    };
    return function;
}

template <class F>
Function wrap(F body) {
    static_assert(
        requires { std::function(std::move(body)); },
        "an added function needs one signature, with no auto parameters; wrap a method in a lambda");
    using Signature = decltype(std::function(std::move(body)));
    return wrap(std::move(body), static_cast<const Signature*>(nullptr));
}

} // namespace molt::v1::detail
