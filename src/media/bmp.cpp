// SDL has a BMP loader, but it refuses valid files whose channel masks match none of its pixel formats.

#include "core/bytes.h"
#include "core/error.h"
#include "media/formats.h"

#include <array>
#include <bit>
#include <utility>

namespace molt {
namespace {

constexpr std::size_t file_header_size = 14;
/// OS/2 1.x and Windows 2, with 16-bit sizes and 3-byte palette entries.
constexpr std::uint32_t core_header_size = 12;
constexpr std::uint32_t info_header_size = 40;

enum class Compression : std::uint8_t { None = 0, Rle8 = 1, Rle4 = 2, Masks = 3, AlphaMasks = 6 };

std::string_view slice(std::string_view bytes, std::size_t at, std::size_t count) {
    if (at > bytes.size() || count > bytes.size() - at) fail_truncated("BMP");
    return bytes.substr(at, count);
}

std::uint32_t field(std::string_view bytes, std::size_t at, std::size_t count) {
    return little_endian(slice(bytes, at, count));
}

struct Header {
    std::uint32_t length = 0;
    Size size;
    bool top_down = false;
    unsigned bits = 0; ///< A pixel.
    Compression compression = Compression::None;
    std::uint32_t palette_size = 0; ///< 0 for as many colours as `bits` can name.
    std::uint32_t pixels_offset = 0;

    /// Where the file's row number `row` goes in the image.
    [[nodiscard]] int y_of(int row) const { return top_down ? row : size.height - 1 - row; }
    /// Rows are padded to four bytes.
    [[nodiscard]] std::size_t stride() const {
        return (static_cast<std::size_t>(size.width) * bits + 31) / 32 * 4;
    }
};

bool is_supported(std::uint32_t compression, unsigned bits) {
    if (compression > static_cast<std::uint32_t>(Compression::AlphaMasks)) return false;
    switch (static_cast<Compression>(compression)) {
    case Compression::None: return bits == 24 || (std::has_single_bit(bits) && bits <= 32);
    case Compression::Rle8: return bits == 8;
    case Compression::Rle4: return bits == 4;
    case Compression::Masks:
    case Compression::AlphaMasks: return bits == 16 || bits == 32;
    }
    return false;
}

Header read_header(std::string_view bytes) {
    Header header;
    header.pixels_offset = field(bytes, 10, 4);
    header.length = field(bytes, 14, 4);
    std::uint32_t compression = 0;
    if (header.length == core_header_size) {
        header.size = checked_size("BMP", field(bytes, 18, 2), field(bytes, 20, 2));
        header.bits = field(bytes, 24, 2);
    } else if (header.length >= 16 && header.length <= 124) {
        const std::int64_t width = static_cast<std::int32_t>(field(bytes, 18, 4));
        const std::int64_t height = static_cast<std::int32_t>(field(bytes, 22, 4));
        header.top_down = height < 0;
        header.size = checked_size("BMP", width, std::abs(height));
        header.bits = field(bytes, 28, 2);
        // An OS/2 2.x header may stop before any of these.
        if (header.length >= 20) compression = field(bytes, 30, 4);
        if (header.length >= 36) header.palette_size = field(bytes, 46, 4);
    } else {
        fail_corrupt("BMP", fmt("its header is {} bytes long", header.length));
    }
    if (!is_supported(compression, header.bits))
        fail("unsupported BMP: {} bits a pixel with compression {}; save it uncompressed, at 24 or 32 bits",
             header.bits, compression);
    header.compression = static_cast<Compression>(compression);
    if (header.pixels_offset < file_header_size + header.length)
        fail_corrupt("BMP", "its pixels overlap its header");
    return header;
}

class Palette {
public:
    Palette(std::string_view bytes, const Header& header) : bits_(header.bits) {
        const std::size_t start = file_header_size + header.length;
        const std::size_t entry_size = header.length == core_header_size ? 3 : 4;
        std::size_t count = std::min(std::size_t{1} << bits_, (header.pixels_offset - start) / entry_size);
        if (header.palette_size != 0) count = std::min<std::size_t>(count, header.palette_size);
        for (std::size_t i = 0; i < count; ++i)
            colors_.push_back(Color::rgb(field(bytes, start + i * entry_size, 3)));
    }

    /// The colour of pixel number `x` among the indices packed in `row`.
    [[nodiscard]] Color color(std::string_view row, std::size_t x) const {
        const std::size_t bit = x * bits_;
        const unsigned index = (unsigned_data(row)[bit / 8] >> (8 - bits_ - bit % 8)) & ((1u << bits_) - 1);
        if (index >= colors_.size()) fail_corrupt("BMP", "a pixel's colour is not in the palette");
        return colors_[index];
    }

private:
    unsigned bits_;
    std::vector<Color> colors_;
};

/// The bits of a pixel that hold red, green, blue and alpha.
using Masks = std::array<std::uint32_t, 4>;

Masks read_masks(std::string_view bytes, const Header& header) {
    if (header.compression == Compression::None) {
        if (header.bits == 16) return {0x7c00, 0x3e0, 0x1f, 0};
        return {0xff0000, 0xff00, 0xff, header.bits == 32 ? 0xff000000 : 0};
    }
    // They follow the first 40 bytes of the header, whether or not its length counts them.
    const bool has_alpha =
        header.compression == Compression::AlphaMasks || header.length >= info_header_size + 16;
    Masks masks{};
    for (std::size_t i = 0; i < (has_alpha ? 4 : 3); ++i)
        masks[i] = field(bytes, file_header_size + info_header_size + 4 * i, 4);
    return masks;
}

std::uint8_t extract(std::uint32_t pixel, std::uint32_t mask, std::uint8_t if_absent) {
    if (mask == 0) return if_absent;
    const int shift = std::countr_zero(mask);
    const std::uint64_t value = (pixel & mask) >> shift, most = mask >> shift;
    return static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
}

/// Reads uncompressed rows, given `color_of(row, x)`.
template <class ColorOf>
Pixels read_rows(std::string_view bytes, const Header& header, const ColorOf& color_of) {
    const auto width = static_cast<std::size_t>(header.size.width);
    const auto height = static_cast<std::size_t>(header.size.height);
    // Some writers leave out the last row's padding.
    const std::string_view rows =
        slice(bytes, header.pixels_offset, header.stride() * (height - 1) + (width * header.bits + 7) / 8);
    Pixels pixels(header.size);
    for (std::size_t i = 0; i < height; ++i) {
        const std::string_view row = rows.substr(i * header.stride());
        Color* out = &pixels.at(0, header.y_of(static_cast<int>(i)));
        for (std::size_t x = 0; x < width; ++x) out[x] = color_of(row, x);
    }
    return pixels;
}

Pixels read_true_color(std::string_view bytes, const Header& header) {
    const Masks masks = read_masks(bytes, header);
    const std::size_t pixel_size = header.bits / 8;
    Pixels pixels = read_rows(bytes, header, [&](std::string_view row, std::size_t x) {
        const std::uint32_t pixel = little_endian(row.substr(x * pixel_size, pixel_size));
        return Color{extract(pixel, masks[0], 0), extract(pixel, masks[1], 0), extract(pixel, masks[2], 0),
                     extract(pixel, masks[3], 255)};
    });
    // Without masks the fourth byte is officially unused: some writers zero it, and others keep alpha there.
    if (header.compression == Compression::None &&
        std::ranges::all_of(pixels.data, [](Color c) { return c.a == 0; }))
        for (Color& color : pixels.data) color.a = 255;
    return pixels;
}

/// Pixels that the runs skip stay transparent, as in browsers.
Pixels read_runs(std::string_view bytes, const Header& header, const Palette& palette) {
    enum Escape : std::uint8_t { EndOfRow, EndOfImage, Skip };
    const std::size_t per_byte = 8 / header.bits;
    const auto width = static_cast<std::size_t>(header.size.width);
    Pixels pixels(header.size);
    std::size_t at = header.pixels_offset, x = 0;
    int row = 0;

    const auto take = [&](std::size_t count) { return slice(bytes, std::exchange(at, at + count), count); };
    // Puts `count` pixels, going round `indices` again if they run out.
    const auto put = [&](std::string_view indices, std::size_t count) {
        // Some writers compress each row's padding along with it.
        if (x + count > header.stride() * per_byte) fail_corrupt("BMP", "a run passes the end of its row");
        for (std::size_t i = 0; i < count; ++i, ++x)
            if (x < width)
                pixels.at(static_cast<int>(x), header.y_of(row)) =
                    palette.color(indices, i % (indices.size() * per_byte));
    };

    while (row < header.size.height) {
        if (const std::size_t repeats = little_endian(take(1)); repeats != 0) {
            put(take(1), repeats);
            continue;
        }
        switch (const std::size_t code = little_endian(take(1))) {
        case EndOfImage: return pixels;
        case EndOfRow:
            x = 0;
            ++row;
            break;
        case Skip:
            x += little_endian(take(1));
            row += static_cast<int>(little_endian(take(1)));
            break;
        default: put(take((code * header.bits + 15) / 16 * 2), code); // Literal pixels, padded to two bytes.
        }
    }
    return pixels;
}

} // namespace

Pixels decode_bmp(std::string_view bytes) {
    const Header header = read_header(bytes);
    if (header.bits > 8) return read_true_color(bytes, header);
    const Palette palette(bytes, header);
    if (header.compression != Compression::None) return read_runs(bytes, header, palette);
    return read_rows(bytes, header,
                     [&](std::string_view row, std::size_t x) { return palette.color(row, x); });
}

} // namespace molt
