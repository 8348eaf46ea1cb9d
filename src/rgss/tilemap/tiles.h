#pragma once

// What a tile's number looks like, in XP and from VX on.

#include "media/pixels.h"

#include <array>

namespace molt::rgss {

inline constexpr int tile_side = 32;

/// XP's autotiles and tileset, or VX's A1 to A5 and B to E. One that is missing is null.
using TileSheets = std::array<const Pixels*, 9>;
inline constexpr std::size_t xp_tileset = 7;

/// One thing that is painted in a cell of the map.
struct Coat {
    enum class Kind : std::uint8_t {
        None,
        XpTile,
        VxTile,
        Table,     ///< A tile of A2, with its near edge lowered.
        TableLegs, ///< What of that hangs into the cell below.
        Shadow,    ///< `number` has a bit for each quarter, in reading order.
        Flash      ///< `number` is 0xRGB.
    };

    Kind kind = Kind::None;
    std::uint8_t step = 0; ///< Of its animation.
    std::int16_t number = 0;

    friend bool operator==(Coat, Coat) = default;
};

/// The first number of each of VX's sheets of autotiles, and of A5. B to E come before them all.
namespace vx {
inline constexpr int a5 = 1536, a1 = 2048, a2 = 2816, a3 = 4352, a4 = 5888, end = 8192;
inline constexpr int shapes = 48;
} // namespace vx

/// A tile as it is after that many of the tilemap's updates.
[[nodiscard]] Coat xp_tile(std::int16_t number, std::uint32_t updates, const TileSheets& sheets);
[[nodiscard]] Coat vx_tile(std::int16_t number, std::uint32_t updates);

/// Paints it over `cell`, which is a tile in size. A number that means nothing paints nothing.
void paint(Pixels& cell, Coat coat, const TileSheets& sheets);

} // namespace molt::rgss
