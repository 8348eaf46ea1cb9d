#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace molt::rgss {

/// The measures of a font that games expect of Windows or an RTP. Where it is missing, other fonts' letters
/// are fitted to these, so that lines come out as long as their authors saw them. Lengths are in ems.
struct StandIn {
    std::string_view names;      ///< Parted by commas.
    std::string_view lookalikes; ///< Free fonts of much the same design, likewise.
    double ascent = 0, cell = 1;
    double pitch = 0;              ///< The advance of every narrow letter; 0 if they differ.
    std::span<const short> widths; ///< If they differ: those of printable ASCII, in thousandths.
    double narrowing = 1;          ///< What those are multiplied by, and kana's.
    std::string_view script;       ///< A character of its East Asian language, if it has one.

    /// Nothing if the letter that stands in should keep its own advance.
    [[nodiscard]] std::optional<double> advance(char32_t character) const;
};

/// Null for a font that isn't known. Case doesn't matter.
[[nodiscard]] const StandIn* find_stand_in(std::string_view name);

} // namespace molt::rgss
