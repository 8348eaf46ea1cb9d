#pragma once

#include "core/geometry.h"
#include "world/collision/tile_grid.h"

#include <vector>

namespace molt::world {

/// Its bits mirror left to right (1) and top to bottom (2), after swapping the two axes (4).
enum class Orientation : std::uint8_t {
    Upright,
    FlipX,
    FlipY,
    Rotate180,
    FlipDiagonal,
    Rotate90,
    Rotate270,
    FlipAntidiagonal,
};

struct Tile {
    std::uint16_t number = 0; ///< 0 is none.
    Orientation orientation = Orientation::Upright;
};

/// What each tile does to colliders.
struct TileSolidity {
    std::vector<TileGrid::Cell> by_number;
    TileGrid::Cell others = TileGrid::Cell::Empty;

    [[nodiscard]] bool any() const { return !by_number.empty() || others != TileGrid::Cell::Empty; }
    [[nodiscard]] TileGrid::Cell of(Tile tile) const {
        if (tile.number == 0) return TileGrid::Cell::Empty;
        return tile.number < by_number.size() ? by_number[tile.number] : others;
    }
};

/// The cells of a tile map, which count from 0, and the view of them that collision reads.
class TileCells {
public:
    static constexpr std::int64_t most = 4096LL * 4096;

    TileCells() = default;
    /// All are empty. Throws if that is more than `most`.
    TileCells(std::int64_t columns, std::int64_t rows, TileSolidity solidity);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] bool has(std::int64_t column, std::int64_t row) const {
        return column >= 0 && column < size_.width && row >= 0 && row < size_.height;
    }
    [[nodiscard]] std::span<const Tile> row(int row) const {
        return std::span(tiles_).subspan(index(0, row), static_cast<std::size_t>(size_.width));
    }
    /// The map must have that cell.
    void set(int column, int row, Tile tile) {
        tiles_[index(column, row)] = tile;
        if (!obstacles_.empty()) obstacles_[index(column, row)] = solidity_.of(tile);
    }
    /// Leaves out what lies beyond the edges.
    void fill(const PixelRect& area, Tile tile);

    [[nodiscard]] const TileSolidity& solidity() const { return solidity_; }
    /// Row by row; or nothing, if no tile collides.
    [[nodiscard]] std::span<const TileGrid::Cell> obstacles() const { return obstacles_; }
    [[nodiscard]] std::size_t bytes() const { return tiles_.size() * sizeof(Tile) + obstacles_.size(); }

private:
    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(size_.width) +
               static_cast<std::size_t>(column);
    }

    Size size_;
    TileSolidity solidity_;
    std::vector<Tile> tiles_;
    std::vector<TileGrid::Cell> obstacles_;
};

} // namespace molt::world
