#include "world/sprites/tile_maps.h"

#include "core/log.h"
#include "world/actors/painter.h"
#include "world/sprites/frame_clock.h"
#include "world/sprites/tile_drawing.h"
#include "world/stage.h"

#include <numeric>

namespace molt::world {

Point TileMaps::to_world(const TileMap& map, Point cell) const {
    return stage.transforms->actor_pose(map.actor).point(
        {cell.x * map.grid.part.width, cell.y * map.grid.part.height});
}

Point TileMaps::to_cells(const TileMap& map, Point place) const {
    const Point own = stage.transforms->actor_pose(map.actor).local(place);
    return {own.x / map.grid.part.width, own.y / map.grid.part.height};
}

void TileMaps::step(double dt) {
    each([&](Index, TileMap& map) {
        if (stage.actors[map.actor].active) map.time += dt;
    });
}

void TileMaps::gather(Painter& painter) {
    each([&](Index index, const TileMap& map) {
        if (map.visible && map.picture.shown != 0 && stage.actors[map.actor].active)
            painter.add(*this, index, map.z_index);
    });
}

void TileMaps::paint(Index index, Canvas& canvas, const View& view) {
    TileMap& map = (*this)[index];
    if (map.picture.shown == 0) return; // a script's draw has taken it away since `gather`

    std::size_t animated = 0;
    for (const TileAnimation& animation : map.animations)
        animated = std::max<std::size_t>(animated, animation.tile + 1U);
    stand_ins_.resize(animated);
    std::iota(stand_ins_.begin(), stand_ins_.end(), std::uint16_t{0});
    for (const auto& [tile, frames, rate] : map.animations)
        stand_ins_[tile] = frames[looped_frame(map.time, rate, frames.size())];

    const Image& image = pictures.image(map.picture.shown);
    const TileLayer layer{map.cells, map.grid, image, stand_ins_,
                          map.color.faded(static_cast<float>(map.opacity))};
    const int missing =
        draw_tiles(canvas, stage.images, view, stage.transforms->actor_pose(map.actor, view.alpha), layer);
    if (missing == 0 || std::exchange(map.warned_of_tile, true)) return;
    const Size count = map.grid.count(image.area);
    stage.log.warn(fmt("a TileMap has the tile {}, but its image of {}×{} has only {} tiles of {}×{}",
                       missing, image.area.width, image.area.height, count.width * count.height,
                       map.grid.part.width, map.grid.part.height));
}

void TileMaps::each_grid(FunctionRef<void(const TileGrid&)> visit) const {
    each([&](Index, TileMap& map) {
        const Actor& actor = stage.actors[map.actor];
        if (!actor.active || actor.on_screen || map.cells.obstacles().empty()) return;
        const auto [across, down, origin] = stage.transforms->pose(actor.transform);
        if (across.y != 0 || down.x != 0 || across.x < 0 || down.y < 0) {
            if (!std::exchange(map.warned_of_turn, true))
                stage.log.warn("a TileMap that is rotated or mirrored stops nothing");
            return;
        }
        visit({.actor = stage.actors.handle(map.actor),
               .layer = map.layer,
               .x = origin.x,
               .y = origin.y,
               .cell_width = double{across.x} * map.grid.part.width,
               .cell_height = double{down.y} * map.grid.part.height,
               .columns = map.cells.size().width,
               .rows = map.cells.size().height,
               .cells = map.cells.obstacles()});
    });
}

std::size_t TileMaps::bytes() const {
    std::size_t sum = PicturedComponents::bytes();
    each([&](Index, const TileMap& map) { sum += map.cells.bytes(); });
    return sum;
}

} // namespace molt::world
