#include "api/gfx.h"

#include "api/images.h"
#include "draw/passes/services.h"
#include "draw/suits_2d.h"

#include <cstring>

namespace molt::api {
namespace {

void check_size(Size size) {
    if (size.empty() || size.width > max_image_side || size.height > max_image_side)
        fail("each side must be from 1 to {} pixels, and this is {}×{}", max_image_side, size.width,
             size.height);
}

std::string_view bytes_of(const std::span<const Color> colors) {
    return {reinterpret_cast<const char*>(colors.data()), colors.size_bytes()};
}

std::uint64_t hash_of(Size size) {
    return static_cast<std::uint64_t>(size.width) << 32 | static_cast<std::uint64_t>(size.height);
}

} // namespace

void fail_nowhere_to_draw() {
    fail("there is nothing to draw on here; draw in game.draw, or inside gfx.draw_to. (A pass will do if "
         "its first target is {}.)",
         suiting_2d);
}

Rect bounds(float x, float y, float radius) {
    const float side = 2 * std::max(radius, 0.f);
    return {x - radius, y - radius, side, side};
}

const TextLayout& lay_out(Engine& engine, Text text, const TextOptions& options) {
    Fonts& fonts = engine.fonts();
    return fonts.layout(text.text, options.font ? FaceList((*options.font)->faces) : fonts.sans(), options);
}

Handle<Image> declare_image(Engine& engine, std::string_view name, FunctionRef<std::uint64_t()> content_hash,
                            FunctionRef<bool(const Sheet&)> is_right,
                            FunctionRef<std::shared_ptr<Sheet>()> make) {
    Images& images = engine.images();
    const Handle<Image> known = images.named(name);
    const bool repeated =
        engine.top_level().running() && engine.top_level().repeats(fmt("image {}", name), content_hash());
    if (known) {
        const std::shared_ptr<Sheet>& sheet = images.find(known)->sheet;
        if (repeated || is_right(*sheet)) return known;
        engine.top_level().on_undo(
            [&images, sheet, key = std::string(name)] { images.set_named(key, sheet); });
    }
    return images.set_named(name, make());
}

Handle<Image> image_from_pixels(Engine& engine, std::string_view name, Size size, const PixelData& data) {
    check_size(size);
    const auto* colors = std::get_if<List<Color>>(&data);
    const std::string_view bytes = colors ? bytes_of(*colors) : std::get<std::string_view>(data);
    const std::size_t count = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    if (bytes.size() != count * sizeof(Color))
        fail("{}×{} pixels take {} colours or {} bytes, and there are {} {}", size.width, size.height, count,
             count * sizeof(Color), colors ? colors->size() : bytes.size(), colors ? "colours" : "bytes");
    return declare_image(
        engine, name, [&] { return stable_hash(bytes, hash_of(size)); },
        [&](const Sheet& sheet) { return sheet.size() == size && bytes_of(sheet.pixels().data) == bytes; },
        [&] {
            Pixels pixels(size);
            std::memcpy(static_cast<void*>(pixels.data.data()), bytes.data(), bytes.size());
            return std::make_shared<Sheet>(std::move(pixels));
        });
}

Handle<Image> target(Engine& engine, std::string_view name, Size size) {
    check_size(size);
    return declare_image(
        engine, name, [&] { return hash_of(size); },
        [&](const Sheet& sheet) {
            return sheet.is_target() && sheet.is_premultiplied() && sheet.size() == size;
        },
        [&] { return std::make_shared<Sheet>(size); });
}

const std::shared_ptr<Sheet>& sheet_to_draw_on(const Engine& engine, const Image& image) {
    (void)area_of(engine, image); // or the drawing would be lost when it gets its size
    if (!image.sheet->is_target() || image.whole)
        fail("only an image from gfx.target or gpu.target can be drawn onto");
    return image.sheet;
}

void draw_to(Engine& engine, const Image& target, Callback draw) {
    const std::shared_ptr<Sheet> sheet =
        sheet_to_draw_on(engine, target); // `draw` may give the image another
    if (!suits_2d(*sheet)) fail("2D drawing needs a target that is {}; use gpu.pass", suiting_2d);
    {
        const Canvas::Scope scope(engine.canvas(), sheet, engine.settings().filter);
        draw();
    }
    engine.gpu().passes.make_mipmaps(sheet);
}

} // namespace molt::api
