#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace molt::rgss {

/// An ini file, read as Windows does: names are in any letter case, the first of two counts, and a value
/// loses the spaces and quotes around it. All that goes in and out is UTF-8.
class Ini {
public:
    /// Takes anything, in UTF-8, in UTF-16 with a mark, or in a code page that `guess_code_page` knows.
    explicit Ini(std::string_view bytes = {});

    [[nodiscard]] std::optional<std::string> get(std::string_view section, std::string_view key) const;
    [[nodiscard]] std::vector<std::string> sections() const;
    [[nodiscard]] std::vector<std::string> keys(std::string_view section) const;

    /// With no value it removes the key, and with no key the section.
    void set(const std::string& section, const std::optional<std::string>& key,
             const std::optional<std::string>& value);

    /// With its comments, and in its code page for as long as that can spell it.
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] const char* code_page() const { return code_page_; }

private:
    struct Line {
        enum class Kind { Other, Header, Pair } kind = Kind::Other;
        std::string text, name, value;
    };

    [[nodiscard]] static Line parse(std::string_view text);
    /// The lines of a section, with its header. Both are the end if there is none.
    [[nodiscard]] std::pair<std::size_t, std::size_t> range_of(std::string_view section) const;
    [[nodiscard]] std::optional<std::size_t> find(std::string_view section, std::string_view key) const;

    std::vector<Line> lines_;
    const char* code_page_;
};

} // namespace molt::rgss
