#include "draw/fonts.h"

#include "core/error.h"
#include "draw/canvas.h"
#include "draw/text/raster.h"
#include "files/files.h"

namespace molt {
namespace {

/// As `std::round`, which is a call into the library.
int rounded(float value) {
    return static_cast<int>(double{value} + std::copysign(0.5, double{value}));
}

/// Texel for pixel, so its clear border would show nothing, and is a third of a small glyph's pixels.
void add_upright(Canvas& canvas, const GlyphAtlas::Glyph& glyph, gpu::Filter filter, Vec2 pen, Color color) {
    constexpr float border = glyph_border;
    const Size page = glyph.sheet->size();
    const Vec2 inset{border / static_cast<float>(page.width), border / static_cast<float>(page.height)};
    const auto [left, top, right, bottom] = glyph.uv;
    canvas.add_image(glyph.sheet, filter, Quad::Kind::Sprite,
                     {{glyph.frame.x_axis.x - 2 * border, 0},
                      {0, glyph.frame.y_axis.y - 2 * border},
                      pen + glyph.frame.origin + Vec2{border, border}},
                     {left + inset.x, top + inset.y, right - inset.x, bottom - inset.y}, color);
}

} // namespace

std::shared_ptr<Face> Fonts::open(std::string_view path) {
    std::string bytes = files_.read(path);
    try {
        return typesetter_.open(std::move(bytes));
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
}

Handle<Font> Fonts::load(std::string_view path, std::span<const std::string_view> fallbacks) {
    const auto ask = [&](std::string_view first, const auto& rest) {
        key_ = first;
        for (const std::string_view next : rest) key_.append(1, '\0').append(next);
        return cache_.ask(key_);
    };
    if (const Handle<Font> known = ask(path, fallbacks)) return known;

    Font font;
    font.paths.push_back(normalize_path(path));
    for (const std::string_view fallback : fallbacks) font.paths.push_back(normalize_path(fallback));
    if (const Handle<Font> known = ask(font.paths[0], std::span(font.paths).subspan(1))) return known;
    for (const std::string& file : font.paths) font.faces.push_back(open(file));
    return cache_.add(key_, std::move(font));
}

bool Fonts::reload(std::string_view path) {
    std::shared_ptr<Face> face;
    cache_.each([&](Handle<Font>, Font& font) {
        for (std::size_t i = 0; i < font.paths.size(); ++i) {
            if (font.paths[i] != path) continue;
            if (!face) face = open(path);
            font.faces[i] = face;
        }
    });
    if (face) atlas_.clear();
    return face != nullptr;
}

const TextLayout& Fonts::layout(std::string_view text, FaceList faces, const TextStyle& style) {
    if (!(style.size > 0 && style.size <= max_size))
        fail("size must be above 0 and at most {}, not {}", max_size, style.size);
    if (style.wrap < 0) fail("wrap must be a width, or 0 for none, not {}", style.wrap);
    return typesetter_.layout(text, faces, style);
}

void Fonts::draw(Canvas& canvas, const TextLayout& layout, float size, Vec2 anchor, Color color) {
    const Affine& transform = canvas.transform();
    const float shown = size * transform.scale(); // pixels an em
    if (!(shown > 0)) return;
    const float rasterised = GlyphAtlas::nearest_size(shown);
    // Upright text is put on the pixel grid, texel for pixel. Other text is placed like sprites.
    const bool upright = transform.axis_aligned() && transform.x_axis.x > 0 &&
                         std::abs(rasterised - shown) < 0.25f &&
                         std::abs(transform.x_axis.x - transform.y_axis.y) < transform.x_axis.x / 100;
    const Affine texels = transform * Affine::scaling({size / rasterised, size / rasterised});

    const Rect clip = canvas.clip_area().rect();
    const float reach = 4 * shown; // no glyph strays further from its pen
    const auto visible = [&](float at, float start, float extent) {
        return at > start - reach && at < start + extent + reach;
    };
    // Either filter gives upright text the same pixels. Nearest is cheaper, though not worth a draw call.
    const std::span<const Batch> batches = canvas.list().batches();
    const Sheet* const smoothed = !batches.empty() && batches.back().filter == gpu::Filter::Linear
                                      ? batches.back().sheet.get()
                                      : nullptr;

    for (const PlacedGlyph& placed : layout.glyphs) {
        Vec2 pen = transform.point(anchor + placed.position);
        if (!visible(pen.x, clip.x, clip.width) || !visible(pen.y, clip.y, clip.height)) continue;
        int shift = 0;
        if (upright) {
            const int shifts = rounded(pen.x * GlyphAtlas::shifts);
            shift = static_cast<int>(static_cast<unsigned>(shifts) % GlyphAtlas::shifts);
            const int column = (shifts - shift) / GlyphAtlas::shifts;
            pen = {static_cast<float>(column), static_cast<float>(rounded(pen.y))};
        }
        const GlyphAtlas::Glyph& glyph = atlas_.glyph(*placed.face, placed.index, rasterised, shift);
        if (!glyph.sheet) continue;
        const Color tint = glyph.colored ? Color::rgb(0xffffff, color.a) : color;
        if (upright)
            add_upright(canvas, glyph,
                        glyph.sheet.get() == smoothed ? gpu::Filter::Linear : gpu::Filter::Nearest, pen,
                        tint);
        else
            canvas.add_image(glyph.sheet, gpu::Filter::Linear, Quad::Kind::Sprite,
                             Affine{texels.x_axis, texels.y_axis, pen} * glyph.frame, glyph.uv, tint);
    }
}

bool Fonts::age() {
    return cache_.age([&](const Font&) { atlas_.clear(); });
}

} // namespace molt
