#include "core/error.h"

namespace molt::detail {

std::string format(std::string_view pattern, std::format_args args) {
    return std::vformat(pattern, args);
}

void fail(std::string_view pattern, std::format_args args) {
    throw Error(std::vformat(pattern, args));
}

} // namespace molt::detail
