#pragma once

// What the references of all script languages are written with.

#include <string>
#include <string_view>
#include <utility>

namespace molt::tools {

/// One HTML page that needs nothing else, with a link to each heading.
class ReferencePage {
public:
    void heading(std::string_view name, std::string_view doc);
    void add(std::string_view html) { main_ += html; }
    /// `introduction` is HTML.
    [[nodiscard]] std::string html(std::string_view title, std::string_view introduction) const;

private:
    std::string nav_, main_;
};

/// Escapes a line of doc, and sets what is in backticks as code.
[[nodiscard]] std::string prose(std::string_view doc);

/// What `text` makes of each item, with `separator` between.
std::string join(const auto& items, std::string_view separator, const auto& text) {
    std::string joined;
    std::string_view before;
    for (const auto& item : items) joined.append(std::exchange(before, separator)).append(text(item));
    return joined;
}

} // namespace molt::tools
