#include "draw/fonts.h"

#include "core/error.h"
#include "draw/canvas.h"
#include "files/files.h"

namespace molt {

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
    Affine texels = upright ? Affine() : transform * Affine::scaling({size / rasterised, size / rasterised});

    const PixelRect& clip = canvas.clip_area();
    const float reach = 4 * shown; // no glyph strays further from its pen
    const auto visible = [&](float at, int start, int extent) {
        return at > static_cast<float>(start) - reach && at < static_cast<float>(start + extent) + reach;
    };
    for (const PlacedGlyph& placed : layout.glyphs) {
        texels.origin = transform.point(anchor + placed.position);
        if (!visible(texels.origin.x, clip.x, clip.width) || !visible(texels.origin.y, clip.y, clip.height))
            continue;
        int shift = 0;
        if (upright) {
            const float x = std::round(texels.origin.x * GlyphAtlas::shifts) / GlyphAtlas::shifts;
            texels.origin = {std::floor(x), std::round(texels.origin.y)};
            shift = static_cast<int>((x - texels.origin.x) * GlyphAtlas::shifts);
        }
        const GlyphAtlas::Glyph& glyph = atlas_.glyph(*placed.face, placed.index, rasterised, shift);
        if (!glyph.sheet) continue;
        canvas.add_image(glyph.sheet, gpu::Filter::Linear, Quad::Kind::Sprite, texels * glyph.frame, glyph.uv,
                         glyph.colored ? Color::rgb(0xffffff, color.a) : color);
    }
}

bool Fonts::age() {
    return cache_.age([](const Font&) {});
}

} // namespace molt
