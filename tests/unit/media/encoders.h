#pragma once

// Makes image files for the tests, in variants that Molt itself never writes.

#include "media/pixels.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace molt::test {

std::string from_hex(std::string_view hex);
/// `value` in `count` bytes, lowest first.
std::string little(std::int64_t value, int count);

struct Png {
    Size size;
    int color_type = 0, depth = 8;
    bool interlaced = false;
    std::vector<unsigned> samples; ///< Every channel of every pixel, as stored.
    std::vector<Color> palette;    ///< Its alphas become a tRNS chunk.
    bool first_is_key = false;     ///< Whether a tRNS chunk names the first pixel's colour.
};
/// The file also has gAMA and sBIT chunks that would change its colours if they were obeyed.
std::string encode(const Png& png);

struct Jpeg {
    enum class Space { Grey, Rgb, Cmyk, Ycck };
    Size size;
    Space space = Space::Rgb;
    bool progressive = false;
    std::vector<std::uint8_t> samples;
    std::string exif; ///< From the TIFF header on.
};
std::string encode(const Jpeg& jpeg);

struct GifFrame {
    PixelRect place;
    std::vector<std::uint8_t> indices; ///< In the order stored.
    bool interlaced = false;
    int transparent_index = -1;
    std::vector<Color> palette; ///< None, or a power of two.
};
std::string encode_gif(Size screen, const std::vector<Color>& palette, const std::vector<GifFrame>& frames);

struct Bmp {
    Size size; ///< A negative height means rows from the top.
    int bits = 24, compression = 0;
    std::string table; ///< The masks or the palette.
    std::string data;
};
std::string encode(const Bmp& bmp);

std::string riff_chunk(std::string_view name, const std::string& content);
std::string webp_file(const std::string& chunks);

} // namespace molt::test
