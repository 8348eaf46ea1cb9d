#pragma once

#include <string_view>

namespace molt {

/// Whether two names differ in letter case at most. In a browser, only ASCII letters have a case.
[[nodiscard]] bool same_but_for_case(std::string_view a, std::string_view b);

} // namespace molt
