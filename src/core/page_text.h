#pragma once

#include <cstdlib>
#include <memory>
#include <string>

namespace molt {

/// Copies and frees a text that the page has given, which is from `malloc`. Null gives "".
[[nodiscard]] inline std::string take_page_text(char* text) {
    const std::unique_ptr<char, decltype(&std::free)> owned(text, std::free);
    return text ? text : "";
}

} // namespace molt
