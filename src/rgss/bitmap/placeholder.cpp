#include "rgss/bitmap/placeholder.h"

#include "rgss/bitmap/paint.h"
#include "rgss/files/text.h"

namespace molt::rgss {
namespace {

struct Kind {
    std::string_view path; ///< A part of it, in lower case.
    Size in_xp, since_vx = in_xp;
};

constexpr Size xp_screen{640, 480}, vx_screen{544, 416};

/// The first that fits counts.
constexpr std::array kinds{
    Kind{"characters/$", {128, 192}, {96, 128}},
    Kind{"characters/!$", {128, 192}, {96, 128}},
    Kind{"characters/", {128, 192}, {384, 256}},
    Kind{"faces/", {384, 192}},
    Kind{"icons/", {24, 24}},
    Kind{"system/iconset", {384, 1008}},
    Kind{"system/balloon", {256, 320}},
    Kind{"system/shadow", {32, 32}},
    Kind{"autotiles/", {96, 128}},
    Kind{"tilesets/", {256, 4096}, {512, 512}},
    Kind{"system/tile", {512, 512}},
    Kind{"animations/", {960, 1152}},
    Kind{"battlebacks", {640, 320}, vx_screen},
    Kind{"graphics/titles", xp_screen, vx_screen},
    Kind{"gameover", xp_screen, vx_screen},
    Kind{"system/title", xp_screen, vx_screen},
};

/// It lets what is under it show.
Pixels chequerboard(Size size) {
    constexpr int side = 16;
    Pixels pixels(size, Color::rgb(0x202030, 160));
    for (int y = 0; y < size.height; y += side)
        for (int x = y % (2 * side); x < size.width; x += 2 * side)
            fill(pixels, {x, y, side, side}, Color::rgb(0x702070, 160));
    return pixels;
}

/// A plain one, so that menus can still be read and used. `back` is the side of its background.
Pixels window_skin(int back) {
    Pixels pixels({back + 64, 128});
    const auto box = [&](PixelRect area, Color inside) {
        fill(pixels, area, Color::rgb(0xe0d0e8));
        fill(pixels, {area.x + 2, area.y + 2, area.width - 4, area.height - 4}, inside);
    };
    fill(pixels, {0, 0, back, back}, Color::rgb(0x301838));
    box({back, 0, 64, 64}, transparent);
    box({back, 64, 32, 32}, Color::rgb(0xffffff, 48));
    return pixels;
}

/// From VX on, a skin also has the colours of text and gauges.
Pixels with_palette(Pixels skin) {
    constexpr int system = 16, gauge_back = 19, last_gauge = 23;
    for (int index = 0; index < 32; ++index) {
        Color color = index < system ? white : Color::rgb(0xd0a0f0);
        if (index >= gauge_back && index <= last_gauge)
            color = index == gauge_back ? black : Color::rgb(0x704890);
        fill(skin, {64 + index % 8 * 8, 96 + index / 8 * 8, 8, 8}, color);
    }
    return skin;
}

} // namespace

Pixels placeholder(std::string_view name, int version) {
    std::string path = folded(name);
    std::ranges::replace(path, '\\', '/');
    const auto has = [&](std::string_view part) { return path.find(part) != std::string::npos; };
    if (has("windowskins/") || has("system/window"))
        return version == 1 ? window_skin(128) : with_palette(window_skin(64));
    for (const Kind& kind : kinds)
        if (has(kind.path)) return chequerboard(version == 1 ? kind.in_xp : kind.since_vx);
    return chequerboard({128, 128});
}

} // namespace molt::rgss
