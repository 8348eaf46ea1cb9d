#pragma once

// Between Ruby's values and the types of rgss/api/vocabulary.h. Each `Convert` has what it needs of `is`,
// which asks whether a value is already of the type; `from`, which throws; and `to`.

#include "ruby/twins.h"

namespace molt::ruby {

[[noreturn]] void wrong_type(VALUE value, std::string_view wanted);
[[noreturn]] void fail_disposed(std::string_view class_name);
/// These three call `to_int`, `to_f`, `to_str` or `to_s` where Ruby would.
[[nodiscard]] std::int64_t to_integer(VALUE value, bool narrow);
[[nodiscard]] double to_real(VALUE value);
enum class StringUse { Utf8, Bytes, Shown };
[[nodiscard]] std::string to_string(VALUE value, StringUse use);

template <class T>
struct Convert;

template <>
struct Convert<bool> {
    static bool is(VALUE value) { return value == Qtrue || value == Qfalse; }
    static bool from(VALUE value) { return RTEST(value); }
    static VALUE to(bool value) { return value ? Qtrue : Qfalse; }
};

template <>
struct Convert<int> {
    static bool is(VALUE value) { return RB_INTEGER_TYPE_P(value); }
    static int from(VALUE value) {
        if (FIXNUM_P(value) && std::in_range<int>(FIX2LONG(value))) return static_cast<int>(FIX2LONG(value));
        return static_cast<int>(to_integer(value, true));
    }
    static VALUE to(int value) { return INT2NUM(value); }
};

template <>
struct Convert<std::int64_t> {
    static bool is(VALUE value) { return RB_INTEGER_TYPE_P(value); }
    static std::int64_t from(VALUE value) {
        return FIXNUM_P(value) ? FIX2LONG(value) : to_integer(value, false);
    }
    static VALUE to(std::int64_t value) { return LL2NUM(value); }
};

template <>
struct Convert<double> {
    static bool is(VALUE value) { return RB_FLOAT_TYPE_P(value) || RB_INTEGER_TYPE_P(value); }
    static double from(VALUE value) {
        if (FIXNUM_P(value)) return static_cast<double>(FIX2LONG(value));
        return RB_FLOAT_TYPE_P(value) ? RFLOAT_VALUE(value) : to_real(value);
    }
    static VALUE to(double value) { return DBL2NUM(value); }
};

template <>
struct Convert<std::string> {
    static bool is(VALUE value) { return RB_TYPE_P(value, T_STRING); }
    static std::string from(VALUE value) { return to_string(value, StringUse::Utf8); }
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed too.
    static VALUE to(std::string_view text) { return rb_utf8_str_new(text.data(), std::ssize(text)); }
};

template <>
struct Convert<rgss::Bytes> {
    static bool is(VALUE value) { return RB_TYPE_P(value, T_STRING); }
    static rgss::Bytes from(VALUE value) { return {to_string(value, StringUse::Bytes)}; }
    static VALUE to(const rgss::Bytes& given) {
        return rb_str_new(given.bytes.data(), std::ssize(given.bytes));
    }
};

template <>
struct Convert<rgss::Text> {
    static rgss::Text from(VALUE value) { return {to_string(value, StringUse::Shown)}; }
};

template <>
struct Convert<rgss::Symbol> {
    static bool is(VALUE value) { return SYMBOL_P(value); }
    static rgss::Symbol from(VALUE value) {
        if (!is(value)) wrong_type(value, "Symbol");
        return {to_string(rb_sym2str(value), StringUse::Bytes)};
    }
    static VALUE to(const rgss::Symbol& symbol) {
        return ID2SYM(rb_intern2(symbol.name.data(), std::ssize(symbol.name)));
    }
};

template <>
struct Convert<rgss::Ignored> {
    static rgss::Ignored from(VALUE) { return {}; }
};

template <>
struct Convert<std::monostate> {
    static bool is(VALUE value) { return NIL_P(value); }
    static std::monostate from(VALUE value) {
        if (!is(value)) wrong_type(value, "nil");
        return {};
    }
    static VALUE to(std::monostate) { return Qnil; }
};

template <std::derived_from<rgss::Object> T>
struct Convert<T> {
    static T& any(VALUE value) {
        rgss::Object* object = object_in(value, Twins<T>::type);
        if (!object) wrong_type(value, rgss::Class<T>::name);
        return static_cast<T&>(*object);
    }
    static T& from(VALUE value) { return alive(any(value)); }
    static T& alive(T& object) {
        if constexpr (std::derived_from<T, rgss::Disposable>)
            if (object.disposed()) fail_disposed(RTYPEDDATA_TYPE(object.twin.value)->wrap_struct_name);
        return object;
    }
    static VALUE to(const T& object) { return object.twin.value; }
};

template <class T>
struct Convert<rgss::Ptr<T>> {
    static bool is(VALUE value) { return object_in(value, Twins<T>::type) != nullptr; }
    static rgss::Ptr<T> from(VALUE value) {
        return NIL_P(value) ? nullptr : std::static_pointer_cast<T>(Convert<T>::any(value).twin.hold);
    }
    static VALUE to(const rgss::Ptr<T>& object) {
        return twin_of(object, Twins<T>::ruby_class, Twins<T>::type);
    }
};

template <class T>
struct Convert<std::optional<T>> {
    /// One that was left out comes as Qundef.
    static std::optional<T> from(VALUE value) {
        if (value == Qundef) return std::nullopt;
        return Convert<T>::from(value);
    }
    static VALUE to(const std::optional<T>& value) { return value ? Convert<T>::to(*value) : Qnil; }
};

template <class... T>
struct Convert<std::variant<T...>> {
    using Variant = std::variant<T...>;

    template <std::size_t index = 0>
    static Variant from(VALUE value) {
        using Choice = Convert<std::variant_alternative_t<index, Variant>>;
        if constexpr (index + 1 < sizeof...(T))
            if (!Choice::is(value)) return from<index + 1>(value);
        return Variant(std::in_place_index<index>, Choice::from(value));
    }
    static VALUE to(const Variant& value) {
        return std::visit([]<class Choice>(const Choice& choice) { return Convert<Choice>::to(choice); },
                          value);
    }
};

template <class T>
struct Convert<std::vector<T>> {
    static bool is(VALUE value) { return RB_TYPE_P(value, T_ARRAY); }
    static std::vector<T> from(VALUE value) {
        if (!is(value)) wrong_type(value, "Array");
        std::vector<T> items;
        items.reserve(static_cast<std::size_t>(RARRAY_LEN(value)));
        for (long i = 0; i < RARRAY_LEN(value); ++i)
            items.push_back(Convert<T>::from(rb_ary_entry(value, i)));
        return items;
    }
    static VALUE to(const std::vector<T>& items) {
        const VALUE array = rb_ary_new_capa(std::ssize(items));
        for (const T& item : items) rb_ary_push(array, Convert<T>::to(item));
        return array;
    }
};

template <class... T>
struct Convert<std::tuple<T...>> {
    static VALUE to(const std::tuple<T...>& items) {
        const VALUE array = rb_ary_new_capa(sizeof...(T));
        std::apply([&](const T&... item) { (rb_ary_push(array, Convert<T>::to(item)), ...); }, items);
        return array;
    }
};

} // namespace molt::ruby
