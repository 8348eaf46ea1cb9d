#include "files/same_name.h"

#include <algorithm>
#include <cctype>

namespace molt {

bool same_but_for_case(std::string_view a, std::string_view b) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace molt
