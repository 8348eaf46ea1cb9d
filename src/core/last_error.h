#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace molt {

/// Why a stream has just failed, as far as `errno` knows.
[[nodiscard]] inline std::string last_error() {
    return std::generic_category().message(errno != 0 ? errno : EIO);
}

} // namespace molt
