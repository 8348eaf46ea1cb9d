#include "draw/text/raster.h"

#include "core/premultiplied.h"
#include "draw/text/face.h"

#include <freetype/freetype.h>
#include <freetype/ftcolor.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <cmath>

namespace molt {
namespace {

/// FreeType's lengths are in 64ths of a pixel.
constexpr FT_Pos pixel = 64;

/// Above this many pixels per em, hinting distorts more than it sharpens.
constexpr float largest_hinted = 48;

constexpr FT_Int32 load_outline = FT_LOAD_NO_BITMAP | FT_LOAD_NO_SVG;
constexpr FT_Int32 load_unhinted = load_outline | FT_LOAD_NO_HINTING;

constexpr Color clear_white = Color::rgb(0xffffff, 0);

FT_Pos nearest_pixel(FT_Pos length) {
    return (length + pixel / 2) & -pixel;
}

FT_BBox bounds(const FT_Outline& outline) {
    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    return box;
}

bool within_limit(const FT_BBox& box) {
    constexpr FT_Pos limit = (max_glyph_side - 2) * pixel; // Each edge may round out by a pixel.
    return box.xMax - box.xMin <= limit && box.yMax - box.yMin <= limit;
}

Color from_premultiplied_bgra(const unsigned char* bgra) {
    return straightened({bgra[2], bgra[1], bgra[0], bgra[3]});
}

/// 0 for a format that isn't grey.
int bits_of_coverage(const FT_Bitmap& bitmap) {
    switch (bitmap.pixel_mode) {
    case FT_PIXEL_MODE_MONO: return 1;
    case FT_PIXEL_MODE_GRAY2: return 2;
    case FT_PIXEL_MODE_GRAY4: return 4;
    case FT_PIXEL_MODE_GRAY: return 8;
    default: return 0;
    }
}

GlyphImage copy_bitmap(FT_GlyphSlot slot) {
    const FT_Bitmap& bitmap = slot->bitmap;
    const bool colored = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    const int bits = bits_of_coverage(bitmap), full = (1 << bits) - 1;
    const Size size{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    if (size.empty() || !bitmap.buffer || bitmap.pitch <= 0 || (!colored && bits == 0)) return {};

    GlyphImage image{Pixels(size, clear_white), slot->bitmap_left, -slot->bitmap_top, colored};
    for (int y = 0; y < size.height; ++y) {
        const unsigned char* const row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < size.width; ++x) {
            if (colored) {
                image.pixels.at(x, y) = from_premultiplied_bgra(row + std::ptrdiff_t{x} * 4);
            } else {
                const int coverage = row[x * bits / 8] >> (8 - bits - x * bits % 8) & full;
                image.pixels.at(x, y).a = static_cast<std::uint8_t>(coverage * 255 / full);
            }
        }
    }
    const bool blank = std::ranges::all_of(image.pixels.data, [](Color color) { return color.a == 0; });
    if (blank) return {};
    return image;
}

GlyphImage render(FT_GlyphSlot slot) {
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE || !within_limit(bounds(slot->outline))) return {};
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)) return {};
    return copy_bitmap(slot);
}

/// If the outline is made of whole pixels, as a pixel font's is at a multiple of its native size,
/// puts it exactly on the grid.
bool snap_pixel_art(FT_Outline& outline) {
    const std::span points(outline.points, outline.n_points);
    if (points.empty()) return true;
    const FT_Vector first = points.front();
    // An em of 1000 or 2048 units rarely divides into the font's pixels exactly.
    const auto whole = [](FT_Pos length) { return std::abs(length - nearest_pixel(length)) <= 2; };
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (FT_CURVE_TAG(outline.tags[i]) != FT_CURVE_TAG_ON) return false;
        if (!whole(points[i].x - first.x) || !whole(points[i].y - first.y)) return false;
    }
    for (FT_Vector& point : points)
        point = {nearest_pixel(first.x) + nearest_pixel(point.x - first.x),
                 nearest_pixel(first.y) + nearest_pixel(point.y - first.y)};
    return true;
}

GlyphImage rasterize_outline(FT_Face face, std::uint32_t index, float pixels_per_em, FT_Pos shift) {
    if (FT_Load_Glyph(face, index, load_unhinted)) return {};
    if (snap_pixel_art(face->glyph->outline)) {
        shift = nearest_pixel(shift);
    } else if (pixels_per_em <= largest_hinted) {
        // Light hinting moves points only vertically, so the unhinted advances still suit.
        if (FT_Load_Glyph(face, index, load_outline | FT_LOAD_TARGET_LIGHT) &&
            FT_Load_Glyph(face, index, load_unhinted))
            return {};
    }
    FT_Outline_Translate(&face->glyph->outline, shift, 0);
    return render(face->glyph);
}

bool has_layers(FT_Face face, std::uint32_t index) {
    FT_LayerIterator layers{};
    FT_UInt layer = 0, color = 0;
    return FT_Get_Color_Glyph_Layer(face, index, &layer, &color, &layers);
}

/// FreeType blends a COLR glyph's layers however large and many they are, so they are measured first.
bool layers_within_limit(FT_Face face, std::uint32_t index) {
    constexpr double most_pixels = 32.0 * max_glyph_side * max_glyph_side;
    FT_LayerIterator layers{};
    FT_UInt layer = 0, color = 0;
    FT_BBox all{};
    while (FT_Get_Color_Glyph_Layer(face, index, &layer, &color, &layers)) {
        if (FT_Load_Glyph(face, layer, load_unhinted)) return false;
        const FT_BBox box = bounds(face->glyph->outline);
        all = {std::min(all.xMin, box.xMin), std::min(all.yMin, box.yMin), std::max(all.xMax, box.xMax),
               std::max(all.yMax, box.yMax)};
    }
    const auto in_pixels = [](FT_Pos length) { return static_cast<double>(length) / pixel; };
    return within_limit(all) &&
           in_pixels(all.xMax - all.xMin) * in_pixels(all.yMax - all.yMin) * layers.num_layers <= most_pixels;
}

GlyphImage rasterize_layers(FT_Face face, std::uint32_t index, FT_Pos shift) {
    FT_Palette_Set_Foreground_Color(face, {255, 255, 255, 255});
    FT_Vector offset{shift, 0};
    FT_Set_Transform(face, nullptr, &offset);
    GlyphImage image;
    if (layers_within_limit(face, index) && !FT_Load_Glyph(face, index, load_unhinted | FT_LOAD_COLOR))
        image = render(face->glyph);
    FT_Set_Transform(face, nullptr, nullptr);
    return image;
}

/// The mean colour of the square of side `side` around a point, which may reach outside `source`.
Color average(const Pixels& source, double centre_x, double centre_y, double side) {
    const double left = centre_x - side / 2, top = centre_y - side / 2;
    const auto overlap = [&](int cell, double from) {
        return std::max(0.0, std::min(cell + 1.0, from + side) - std::max<double>(cell, from));
    };
    double r = 0, g = 0, b = 0, a = 0;
    for (int y = std::max(0, static_cast<int>(top)); y < source.size.height && y < top + side; ++y) {
        for (int x = std::max(0, static_cast<int>(left)); x < source.size.width && x < left + side; ++x) {
            const Color color = source.at(x, y);
            const double weight = overlap(x, left) * overlap(y, top) * color.a;
            r += weight * color.r;
            g += weight * color.g;
            b += weight * color.b;
            a += weight;
        }
    }
    if (a == 0) return clear_white;
    const auto channel = [](double value) { return Color::channel(static_cast<float>(value / 255)); };
    return {channel(r / a), channel(g / a), channel(b / a), channel(a / (side * side))};
}

/// Scales about the pen. Enlarged letters keep their square pixels, while pictures are interpolated.
GlyphImage resample(const GlyphImage& source, double scale, double shift) {
    const Size from = source.pixels.size;
    const double x0 = source.left * scale + shift, y0 = source.top * scale;
    const double left = std::floor(x0), width = std::ceil(x0 + from.width * scale) - left;
    const double top = std::floor(y0), height = std::ceil(y0 + from.height * scale) - top;
    if (from.empty() || width > max_glyph_side || height > max_glyph_side) return {};

    GlyphImage image{Pixels({static_cast<int>(width), static_cast<int>(height)}), static_cast<int>(left),
                     static_cast<int>(top), source.colored};
    const double side = source.colored ? std::max(1.0, 1 / scale) : 1 / scale;
    for (int y = 0; y < image.pixels.size.height; ++y)
        for (int x = 0; x < image.pixels.size.width; ++x)
            image.pixels.at(x, y) =
                average(source.pixels, (left + x + 0.5 - x0) / scale, (top + y + 0.5 - y0) / scale, side);
    return image;
}

GlyphImage rasterize_strike(Face& face, std::uint32_t index, float pixels_per_em, float shift) {
    const double scale = pixels_per_em / face.select_strike(pixels_per_em);
    auto* const slot = face.freetype()->glyph;
    if (FT_Load_Glyph(face.freetype(), index, FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY)) return {};
    if (slot->bitmap.width > max_glyph_side || slot->bitmap.rows > max_glyph_side) return {};
    if (FT_Load_Glyph(face.freetype(), index, FT_LOAD_COLOR)) return {};
    // A colour font may have outlines for the glyphs that its strikes lack.
    const GlyphImage native = slot->format == FT_GLYPH_FORMAT_BITMAP ? copy_bitmap(slot) : render(slot);
    return resample(native, scale, scale == std::floor(scale) ? std::round(shift) : shift);
}

} // namespace

GlyphImage rasterize_glyph(Face& face, std::uint32_t index, float pixels_per_em, float shift) {
    if (!(pixels_per_em > 0 && pixels_per_em <= max_glyph_side)) return {};
    pixels_per_em = std::max(pixels_per_em, 1.0f);
    shift = shift > 0 ? std::min(shift, 1.0f) : 0;
    if (face.bitmap()) return rasterize_strike(face, index, pixels_per_em, shift);

    auto* const outlines = face.freetype();
    // A request by scale, since one by size is rounded to whole pixels for most TrueType fonts.
    const FT_Long scale = std::lround(double{pixels_per_em} * pixel * 0x10000 / outlines->units_per_EM);
    FT_Size_RequestRec request{.type = FT_SIZE_REQUEST_TYPE_SCALES, .width = scale, .height = scale};
    if (FT_Request_Size(outlines, &request)) return {};
    const FT_Pos offset = std::lround(shift * pixel);
    if (has_layers(outlines, index)) return rasterize_layers(outlines, index, offset);
    return rasterize_outline(outlines, index, pixels_per_em, offset);
}

} // namespace molt
