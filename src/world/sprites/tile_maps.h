#pragma once

#include "world/actors/pictures.h"
#include "world/actors/transforms.h"
#include "world/sprites/sheet_grid.h"
#include "world/sprites/tile_cells.h"

namespace molt::world {

/// Wherever `tile` is, the frames show in turn.
struct TileAnimation {
    std::uint16_t tile = 0;
    std::vector<std::uint16_t> frames;
    double rate = 0; ///< Frames a second.
};

/// A grid of tiles, whose top left corner is its actor's origin. A pixel of its image is one unit.
struct TileMap : Component {
    Pictures::Request picture;
    SheetGrid grid;
    TileCells cells;
    std::vector<TileAnimation> animations;
    double time = 0; ///< For which it has been active.
    std::string layer;
    Color color;
    double opacity = 1, z_index = 0;
    bool visible = true;
    bool warned_of_tile = false, warned_of_turn = false;
};

class TileMaps final : public PicturedComponents<TileMap>, public TileSource {
public:
    TileMaps(Stage& owner, Pictures& all) : PicturedComponents(owner, all, "TileMap", {"Transform"}) {}

    /// From columns and rows to the world. A loose map is at the world's origin.
    [[nodiscard]] Point to_world(const TileMap& map, Point cell) const;
    [[nodiscard]] Point to_cells(const TileMap& map, Point place) const;

    void step(double dt);

    void gather(Painter& painter) override;
    void paint(Index index, Canvas& canvas, const View& view) override;
    void each_grid(FunctionRef<void(const TileGrid&)> visit) const override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    std::vector<std::uint16_t> stand_ins_; ///< Of the map being drawn.
};

} // namespace molt::world
