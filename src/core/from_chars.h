#pragma once

#include <charconv>
#include <concepts>

namespace molt {

namespace detail {
/// For `float` and `double`, in the general and hex formats. It needs the "C" locale, a page's only one.
template <class T>
std::from_chars_result read_real(const char* first, const char* last, T& value, std::chars_format format);
} // namespace detail

/// `std::from_chars`, which the web build's library has only for whole numbers.
template <std::floating_point T>
std::from_chars_result from_chars(const char* first, const char* last, T& value,
                                  std::chars_format format = std::chars_format::general) {
    if constexpr (requires { std::from_chars(first, last, value, format); })
        return std::from_chars(first, last, value, format);
    else
        return detail::read_real(first, last, value, format);
}

template <std::integral T>
std::from_chars_result from_chars(const char* first, const char* last, T& value) {
    return std::from_chars(first, last, value);
}

} // namespace molt
