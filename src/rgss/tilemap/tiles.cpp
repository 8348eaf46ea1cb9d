#include "rgss/tilemap/tiles.h"

#include "rgss/bitmap/paint.h"

namespace molt::rgss {
namespace {

constexpr int half = tile_side / 2;
constexpr int xp_shapes = 48, xp_first_plain = 8 * xp_shapes;

/// An autotile's borders. The sides are bits clockwise from the left, and the inner corners from the top
/// left, so corner n lies between the sides n and n + 1.
struct Shape {
    int sides = 0, corners = 0;
    bool sample = false; ///< The one that the editor's palette shows.
};
enum Side : std::uint8_t { Left = 1, Top = 2, Right = 4, Bottom = 8 };

/// Turns sides or corners clockwise.
int turned(int bits, int quarter_turns) {
    return ((bits * 0x11) << (quarter_turns % 4) >> 4) & 15;
}

/// The 48 shapes go by how many sides have a border, then round the tile, then by the corners that are left.
Shape ground_shape(int number) {
    if (number < 16) return {0, number};
    if (number < 32) return {turned(Left, number / 4), turned(number % 4, number / 4 + 1)};
    if (number < 34) return {turned(Left | Right, number)};
    if (number < 42)
        return {turned(Left | Top, (number - 34) / 2), turned(number % 2, (number - 34) / 2 + 2)};
    if (number < 46) return {15 - turned(Left, 45 - number)};
    return {15, 0, number == 47};
}

/// A quarter of a tile, or a place in a sheet in such units.
struct Quarter {
    int x = 0, y = 0;

    [[nodiscard]] bool is_corner_of(Shape shape) const {
        return (shape.corners & (1 << (y == 0 ? x : 3 - x))) != 0;
    }
};
constexpr std::array<Quarter, 4> quarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

/// In 3 by 4 tiles: the sample, one that is unused and the inner corners, over a patch with its borders.
Quarter xp_source(Shape shape, Quarter quarter) {
    if (shape.sample) return quarter;
    if (quarter.is_corner_of(shape)) return {4 + quarter.x, quarter.y};
    const auto along = [&](int which, Side first, Side last) {
        const bool at_first = (shape.sides & first) != 0, at_last = (shape.sides & last) != 0;
        if (at_first && at_last) return which * 5;
        return which + 2 * (1 + int{at_last} - int{at_first});
    };
    return {along(quarter.x, Left, Right), 2 + along(quarter.y, Top, Bottom)};
}

/// In a patch of 2 by 2 tiles, whose middle is one tile with its halves swapped.
Quarter wall_source(int sides, Quarter quarter) {
    const auto along = [&](int which, Side first, Side last) {
        return (sides & (which == 0 ? first : last)) != 0 ? which * 3 : 2 - which;
    };
    return {along(quarter.x, Left, Right), along(quarter.y, Top, Bottom)};
}

/// In 2 by 3 tiles: the sample and the inner corners, over a patch like a wall's.
Quarter ground_source(Shape shape, Quarter quarter) {
    if (shape.sample) return quarter;
    if (quarter.is_corner_of(shape)) return {2 + quarter.x, quarter.y};
    const Quarter source = wall_source(shape.sides, quarter);
    return {source.x, source.y + 2};
}

/// One of VX's autotiles, and where it is in tiles.
struct Block {
    enum class Form : std::uint8_t { Ground, Wall, Waterfall };

    std::size_t sheet = 0;
    int x = 0, y = 0;
    Form form = Form::Ground;
};

/// A1 is four groups of four. Each has two waters of three steps side by side, and beside each a waterfall of
/// three steps downwards. The first group has the sea's rocks instead, and numbers its waters first.
Block a1_block(int kind, int step) {
    if (kind == 1 || kind == 2) kind = 3 - kind;
    const int x = kind / 4 % 2 * 8, y = kind / 8 * 6 + kind / 2 % 2 * 3;
    if (kind % 2 == 0) return {0, x + step * 2, y};
    if (kind < 4) return {0, x + 6, y};
    return {0, x + 6, y + step, Block::Form::Waterfall};
}

Block block_of(Coat coat) {
    const auto kind = [&](int first) { return (coat.number - first) / vx::shapes; };
    if (coat.number < vx::a2) return a1_block(kind(vx::a1), coat.step);
    const int x = kind(vx::a2) % 8 * 2;
    if (coat.number < vx::a3) return {1, x, kind(vx::a2) / 8 * 3};
    if (coat.number < vx::a4) return {2, x, kind(vx::a3) / 8 * 2, Block::Form::Wall};
    // A4's rows are the tops and the sides of walls by turns.
    const int row = kind(vx::a4) / 8;
    return {3, x, row / 2 * 5 + row % 2 * 3, row % 2 == 0 ? Block::Form::Ground : Block::Form::Wall};
}

void paint_whole(Pixels& cell, const Pixels* sheet, int x, int y) {
    if (sheet) blit(cell, 0, 0, *sheet, {x * tile_side, y * tile_side, tile_side, tile_side}, 255);
}

void paint_xp(Pixels& cell, Coat coat, const TileSheets& sheets) {
    if (coat.number >= xp_first_plain) {
        const int index = coat.number - xp_first_plain;
        paint_whole(cell, sheets[xp_tileset], index % 8, index / 8);
        return;
    }
    const Pixels* sheet = sheets.at(static_cast<std::size_t>(coat.number / xp_shapes - 1));
    if (!sheet || sheet->size.height <= tile_side) {
        paint_whole(cell, sheet, coat.step, 0);
        return;
    }
    for (const Quarter quarter : quarters) {
        const Quarter source = xp_source(ground_shape(coat.number % xp_shapes), quarter);
        blit(cell, quarter.x * half, quarter.y * half, *sheet,
             {(coat.step * 6 + source.x) * half, source.y * half, half, half}, 255);
    }
}

void paint_vx_autotile(Pixels& cell, Coat coat, const TileSheets& sheets) {
    const Block block = block_of(coat);
    const Pixels* sheet = sheets.at(block.sheet);
    if (!sheet) return;
    const int shape = (coat.number - vx::a1) % vx::shapes;
    for (const Quarter quarter : quarters) {
        const auto put = [&](Quarter source, int down) {
            blit(cell, quarter.x * half, quarter.y * half + down, *sheet,
                 {(block.x * 2 + source.x) * half, (block.y * 2 + source.y) * half, half, half}, 255);
        };
        if (block.form == Block::Form::Wall) {
            if (shape < 16) put(wall_source(shape, quarter), 0);
        } else if (block.form == Block::Form::Waterfall) {
            if (shape < 4)
                put({wall_source((shape % 2) * Left + (shape / 2) * Right, quarter).x, quarter.y}, 0);
        } else {
            const Quarter source = ground_source(ground_shape(shape), quarter);
            const bool near_edge = source.y == 1 || source.y == 5;
            if (coat.kind == Coat::Kind::TableLegs) {
                if (near_edge) put(source, half / 2 - tile_side);
            } else if (coat.kind == Coat::Kind::Table && near_edge) {
                // The table's top fills the gap.
                put({source.y == 1 ? (4 - source.x) % 4 : source.x, 3}, 0);
                put(source, half / 2);
            } else {
                put(source, 0);
            }
        }
    }
}

void paint_vx(Pixels& cell, Coat coat, const TileSheets& sheets) {
    const int number = coat.number;
    if (number >= vx::a1)
        paint_vx_autotile(cell, coat, sheets);
    else if (number >= vx::a5)
        paint_whole(cell, sheets[4], number % 8, (number - vx::a5) / 8);
    else if (number < 1024) // Each of B to E is two columns, 8 tiles wide.
        paint_whole(cell, sheets.at(5 + static_cast<std::size_t>(number / 256)),
                    number / 128 % 2 * 8 + number % 8, number / 8 % 16);
}

void paint_shadow(Pixels& cell, int bits) {
    const Pixels shade({half, half}, Color::rgb(0, 128));
    for (const Quarter quarter : quarters)
        if ((bits & (1 << (quarter.y * 2 + quarter.x))) != 0)
            blit(cell, quarter.x * half, quarter.y * half, shade, {0, 0, half, half}, 255);
}

} // namespace

Coat xp_tile(std::int16_t number, std::uint32_t updates, const TileSheets& sheets) {
    if (number < xp_shapes) return {};
    if (number >= xp_first_plain) return {Coat::Kind::XpTile, 0, number};
    const Pixels* sheet = sheets.at(static_cast<std::size_t>(number / xp_shapes - 1));
    if (!sheet) return {};
    const int steps = sheet->size.width / (sheet->size.height <= tile_side ? tile_side : 3 * tile_side);
    const std::uint32_t step = updates / 16 % static_cast<std::uint32_t>(std::clamp(steps, 1, 256));
    return {Coat::Kind::XpTile, static_cast<std::uint8_t>(step), number};
}

Coat vx_tile(std::int16_t number, std::uint32_t updates) {
    if (number <= 0 || number >= vx::end) return {};
    Coat coat{Coat::Kind::VxTile, 0, number};
    if (number < vx::a1 || number >= vx::a2) return coat;
    // Water goes to and fro, and a waterfall round and round.
    const std::uint32_t beat = updates / 30;
    const bool falls = block_of(coat).form == Block::Form::Waterfall;
    coat.step = static_cast<std::uint8_t>(falls ? beat % 3 : std::min(beat % 4, 4 - beat % 4));
    return coat;
}

void paint(Pixels& cell, Coat coat, const TileSheets& sheets) {
    const auto nibble = [&](int shift) {
        return static_cast<std::uint8_t>((coat.number >> shift & 15) * 17);
    };
    switch (coat.kind) {
    case Coat::Kind::None: break;
    case Coat::Kind::XpTile: paint_xp(cell, coat, sheets); break;
    case Coat::Kind::VxTile:
    case Coat::Kind::Table:
    case Coat::Kind::TableLegs: paint_vx(cell, coat, sheets); break;
    case Coat::Kind::Shadow: paint_shadow(cell, coat.number); break;
    case Coat::Kind::Flash: fill(cell, whole(cell.size), {nibble(8), nibble(4), nibble(0)}); break;
    }
}

} // namespace molt::rgss
