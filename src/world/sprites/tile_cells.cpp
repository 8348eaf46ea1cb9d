#include "world/sprites/tile_cells.h"

#include "core/error.h"
#include "core/memory.h"

namespace molt::world {

TileCells::TileCells(std::int64_t columns, std::int64_t rows, TileSolidity solidity)
    : solidity_(std::move(solidity)) {
    if (columns > most || rows > most || columns * rows > most)
        fail("a map has at most {} cells, as in 4096×4096, and {}×{} is more", most, columns, rows);
    check_memory(static_cast<std::uint64_t>(columns * rows) * (sizeof(Tile) + sizeof(TileGrid::Cell)));
    size_ = {static_cast<int>(columns), static_cast<int>(rows)};
    tiles_.resize(static_cast<std::size_t>(columns * rows));
    if (solidity_.any()) obstacles_.resize(tiles_.size());
}

void TileCells::fill(const PixelRect& area, Tile tile) {
    const auto end = [](std::int64_t start, int count, int limit) {
        return static_cast<int>(std::clamp<std::int64_t>(start + count, 0, limit));
    };
    const int right = end(area.x, area.width, size_.width), bottom = end(area.y, area.height, size_.height);
    for (int row = std::max(area.y, 0); row < bottom; ++row)
        for (int column = std::max(area.x, 0); column < right; ++column) set(column, row, tile);
}

} // namespace molt::world
