#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The core of Unicode's bidirectional algorithm (UAX #9): letters, numbers, brackets, the neutrals between
// them, and the marks U+200E and U+200F. Embeddings, overrides and isolates are ignored, and Arabic digits
// are treated like European ones.

namespace molt {

/// Odd levels run from right to left. The highest is 2: left to right, inside right to left.
using BidiLevel = std::uint8_t;

/// Gives each character of a paragraph its level. The first letter sets the paragraph's direction.
void resolve_levels(std::u32string_view text, std::vector<BidiLevel>& levels);

/// Rearranges one line of `items`, each with a `level`, from reading order to left-to-right order.
template <class Item>
void reorder_line(std::span<Item> items) {
    for (const BidiLevel level : {2, 1}) {
        const auto inside = [&](const Item& item) { return item.level >= level; };
        for (auto begin = items.begin(); begin != items.end();) {
            begin = std::find_if(begin, items.end(), inside);
            const auto end = std::find_if_not(begin, items.end(), inside);
            std::reverse(begin, end);
            begin = end;
        }
    }
}

} // namespace molt
