#pragma once

#include "api/gfx.h"

#include <variant>

namespace molt::api {

template <>
struct Class<Image> {
    static constexpr std::string_view
        name = "Image",
        doc = "A picture from a file or from code, a region of one, a target or a texture.";
    static Image* find(Engine& engine, Handle<Image> handle) { return engine.images().find(handle); }
};

using PixelData = std::variant<std::string_view, List<Color>>;

/// The image called `name`. It is given the sheet from `make` unless the one that it has `is_right`, or a top
/// level is only repeating itself.
[[nodiscard]] Handle<Image> declare_image(Engine& engine, std::string_view name,
                                          FunctionRef<std::uint64_t()> content_hash,
                                          FunctionRef<bool(const Sheet&)> is_right,
                                          FunctionRef<std::shared_ptr<Sheet>()> make);
/// Throws unless it is a whole target.
[[nodiscard]] const std::shared_ptr<Sheet>& sheet_to_draw_on(const Engine& engine, const Image& image);
/// Throws while its size depends on settings that are still to come.
[[nodiscard]] inline const Rect& area_of(const Engine& engine, const Image& image) {
    if (image.sheet->recipe.screen_scale > 0) (void)engine.viewport();
    return image.area;
}

[[nodiscard]] Handle<Image> image_from_pixels(Engine& engine, std::string_view name, Size size,
                                              const PixelData& data);
[[nodiscard]] Handle<Image> target(Engine& engine, std::string_view name, Size size);
void draw_to(Engine& engine, const Image& target, Callback draw);

void declare_images(auto& api) {
    api.module("gfx");
    api.declares("image(path) -> image", "A PNG, JPEG, BMP, GIF, WebP or SVG file. Asking again is cheap.",
                 [](Engine& e, std::string_view path) {
                     e.top_level().uses_file(path);
                     return e.images().load(path);
                 });
    api.declares("image_from_pixels(name, width, height, pixels) -> image",
                 "An image from rows of RGBA bytes or a list of colours. Other pixels under the same name "
                 "change it in place.",
                 [](Engine& e, std::string_view name, int width, int height, const PixelData& pixels) {
                     return image_from_pixels(e, name, {width, height}, pixels);
                 });
    api.declares(
        "target(name, width, height) -> image",
        "An image to draw onto, transparent at first. It keeps its picture until it is given another size.",
        [](Engine& e, std::string_view name, int width, int height) {
            return target(e, name, {width, height});
        });
    api.acts("draw_to(target, fn)",
             "Calls `fn`, whose drawing lands on `target`, one unit to a pixel. It works outside `draw` too.",
             [](Engine& e, Ref<Image> onto, Callback fn) { draw_to(e, *onto, fn); });
    api.acts("sprite(image, x, y, rotation, scale_x, scale_y, color, opacity)",
             "Draws an image with its centre, or its region's pivot, on x, y. `scale_y` defaults to "
             "`scale_x`, and `color` tints.",
             [](Engine& e, Ref<Image> image, float x, float y, MaybeFloat rotation, MaybeFloat scale_x,
                MaybeFloat scale_y, MaybeColor color, MaybeFloat opacity) {
                 const float across = scale_x.value_or(1);
                 e.images().draw(canvas(e), *image,
                                 {{x, y}, rotation.value_or(0), {across, scale_y.value_or(across)}},
                                 paint(color, opacity));
             });

    api.template methods_of<Image>();
    api.property("width", "In pixels; in game units for a target that follows the screen.",
                 [](Engine& e, Ref<Image> image) { return area_of(e, *image).width; });
    api.property("height", "Likewise.",
                 [](Engine& e, Ref<Image> image) { return area_of(e, *image).height; });
    api.declares(
        "region(self, x, y, width, height, pivot_x, pivot_y) -> region",
        "A part of the image. The pivot, in pixels from the part's top left, is its centre by default.",
        [](Engine& e, Ref<Image> image, float x, float y, float width, float height, MaybeFloat pivot_x,
           MaybeFloat pivot_y) {
            return e.images().region(image.handle, {x, y, width, height},
                                     {pivot_x.value_or(width / 2), pivot_y.value_or(height / 2)});
        });
    api.reads("pixel(self, x, y) -> r, g, b, a",
              "The pixel at x, y, counting from 0, with each channel from 0 to 1.",
              [](Engine&, Ref<Image> image, int x, int y) {
                  const Color color = image->pixel(x, y);
                  return std::tuple(color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
              });

    api.template methods_of<Font>();
}

} // namespace molt::api
