#include "rgss/tilemap/atlas.h"

#include "draw/sheet.h"

namespace molt::rgss {
namespace {

constexpr int slots_across = 32;

} // namespace

std::size_t TileAtlas::Hash::operator()(const Stack& stack) const {
    std::size_t hash = 0;
    for (const Coat coat : stack)
        hash = hash * 0x9e3779b1 + (static_cast<std::size_t>(coat.kind) << 24 | std::size_t{coat.step} << 16 |
                                    static_cast<std::uint16_t>(coat.number));
    return hash;
}

const TileAtlas::Picture& TileAtlas::picture(const Stack& stack, const TileSheets& sheets) {
    const auto [entry, is_new] = pictures_.try_emplace(stack);
    Picture& picture = entry->second;
    if (!is_new) return picture;

    Pixels cell({tile_side, tile_side});
    for (const Coat coat : stack) paint(cell, coat, sheets);
    if (std::ranges::all_of(cell.data, [](Color color) { return color.a == 0; })) return picture;

    if (!page_ || used_ == slots_across * slots_across) {
        page_ = std::make_shared<Sheet>(Pixels({slots_across * tile_side, slots_across * tile_side}));
        used_ = 0;
    }
    const int x = used_ % slots_across * tile_side, y = used_ / slots_across * tile_side;
    ++used_;
    page_->paste(cell, x, y);
    picture = {page_, {x, y, tile_side, tile_side}};
    return picture;
}

} // namespace molt::rgss
