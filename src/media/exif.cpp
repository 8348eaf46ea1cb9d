#include "media/exif.h"

#include "core/bytes.h"

namespace molt {
namespace {

constexpr std::uint32_t upright = 1;

std::uint32_t find_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x112;
    constexpr std::size_t entry_size = 12;
    if (exif.size() < 8 || !(exif.starts_with("II") || exif.starts_with("MM"))) return upright;
    const auto number = exif.starts_with("II") ? little_endian : big_endian;

    const std::size_t directory = number(exif.substr(4, 4));
    if (directory > exif.size() - 2) return upright;
    std::string_view entries = exif.substr(directory + 2, number(exif.substr(directory, 2)) * entry_size);
    for (; entries.size() >= entry_size; entries.remove_prefix(entry_size))
        if (number(entries.substr(0, 2)) == orientation_tag) return number(entries.substr(8, 2));
    return upright;
}

} // namespace

Pixels apply_exif_orientation(Pixels pixels, std::string_view exif) {
    const std::uint32_t orientation = find_orientation(exif);
    if (orientation <= upright || orientation > 8) return pixels;
    // Each orientation is some of these three, in this order.
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool transpose = orientation >= 5;

    const auto [width, height] = pixels.size;
    Pixels turned(transpose ? Size{height, width} : pixels.size);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            (transpose ? turned.at(y, x) : turned.at(x, y)) =
                pixels.at(mirror_x ? width - 1 - x : x, mirror_y ? height - 1 - y : y);
    return turned;
}

} // namespace molt
