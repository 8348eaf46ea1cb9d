#pragma once

#include <format>
#include <stdexcept>
#include <string>

namespace molt {

/// An expected failure: bad input, a missing file, a call at the wrong time. The message is for the
/// user, so it says where, what, and what would work.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {
std::string format(std::string_view pattern, std::format_args args);
[[noreturn]] void fail(std::string_view pattern, std::format_args args);
} // namespace detail

/// `std::format`, with the formatting machinery compiled once instead of in every file.
template <class... Args>
[[nodiscard]] std::string fmt(std::format_string<const Args&...> pattern, const Args&... args) {
    return detail::format(pattern.get(), std::make_format_args(args...));
}

/// Throws an `Error` with a formatted message.
template <class... Args>
[[noreturn]] void fail(std::format_string<const Args&...> pattern, const Args&... args) {
    detail::fail(pattern.get(), std::make_format_args(args...));
}

} // namespace molt
