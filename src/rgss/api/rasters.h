#pragma once

// The methods that Bitmap and Image share. Either is the T.

#include "rgss/api/classes.h"
#include "rgss/bitmap/paint.h"
#include "rgss/bitmap/raster.h"
#include "rgss/values.h"

namespace molt::rgss {

/// Calls a function of paint.h, or one like them, on its pixels.
template <class T>
T& painted(T& raster, auto paint, const auto&... arguments) {
    raster.edit([&](Pixels& pixels) { return paint(pixels, arguments...); });
    return raster;
}

template <class T>
void declare_raster(auto& api) {
    api.template methods_of<T>();
    api.acts(
        "initialize(filename) | initialize(width, height)", "Loads an image, or makes a transparent one.",
        [](Runtime&, const Ptr<T>& self, const std::string& name) { self->load(name); },
        [](Runtime&, const Ptr<T>& self, int width, int height) { self->assign_blank(width, height); });
    api.property("width", "In pixels.", [](Runtime&, const T& self) { return self.size().width; });
    api.property("height", "In pixels.", [](Runtime&, const T& self) { return self.size().height; });
    api.property("rect", "A new rectangle that covers it all.",
                 [](Runtime&, const T& self) { return make_value<RectValue>(whole(self.size())); });

    // RGSS draws nothing from a source that is nil.
    static constexpr auto pixels_of = [](const Ptr<T>& source) -> const Pixels& {
        static const Pixels none;
        if (source && source->disposed())
            fail("disposed {}", std::is_same_v<T, ImageRaster> ? "image" : "bitmap");
        return source ? source->pixels() : none;
    };
    api.acts("blt(x, y, source, rect, opacity = 255) -> self", "Lays a part of another over this one.",
             [](Runtime&, T& self, int x, int y, const Ptr<T>& source, const RectValue& rect,
                std::optional<int> opacity) -> T& {
                 return painted(self, blit, x, y, pixels_of(source), rect.value, opacity.value_or(255));
             });
    api.acts("stretch_blt(to, source, rect, opacity = 255) -> self",
             "Stretches a part of another over a part of this one, without smoothing.",
             [](Runtime&, T& self, const RectValue& to, const Ptr<T>& source, const RectValue& rect,
                std::optional<int> opacity) -> T& {
                 return painted(self, stretch, to.value, pixels_of(source), rect.value,
                                opacity.value_or(255));
             });
    api.acts(
        "fill_rect(x, y, width, height, color) -> self | fill_rect(rect, color) -> self",
        "Replaces a part with a colour, alpha and all.",
        [](Runtime&, T& self, int x, int y, int width, int height, const ColorValue& color) -> T& {
            return painted(self, fill, PixelRect{x, y, width, height}, color.bytes());
        },
        [](Runtime&, T& self, const RectValue& rect, const ColorValue& color) -> T& {
            return painted(self, fill, rect.value, color.bytes());
        });
    api.acts("clear() -> self", "Makes it all transparent.",
             [](Runtime&, T& self) -> T& { return painted(self, fill, whole(self.size()), transparent); });
    api.reads("get_pixel(x, y) -> color", "Outside, it is transparent black.",
              [](Runtime&, const T& self, int x, int y) {
                  const bool inside = x >= 0 && y >= 0 && x < self.size().width && y < self.size().height;
                  const Color pixel = inside ? self.pixels().at(x, y) : transparent;
                  return make_value<ColorValue>({1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b, 1.0 * pixel.a});
              });
    api.acts("set_pixel(x, y, color) -> self", "Replaces a pixel. Outside, it does nothing.",
             [](Runtime&, T& self, int x, int y, const ColorValue& color) -> T& {
                 return painted(self, fill, PixelRect{x, y, 1, 1}, color.bytes());
             });
}

/// XP's Bitmap lacks these.
template <class T>
void declare_raster_fills(auto& api) {
    static constexpr bool as_rgss = std::is_same_v<T, Bitmap>;
    api.acts(
        "clear_rect(x, y, width, height) -> self | clear_rect(rect) -> self", "Makes a part transparent.",
        [](Runtime&, T& self, int x, int y, int width, int height) -> T& {
            return painted(self, fill, PixelRect{x, y, width, height}, transparent);
        },
        [](Runtime&, T& self, const RectValue& rect) -> T& {
            return painted(self, fill, rect.value, transparent);
        });
    api.acts(
        "gradient_fill_rect(x, y, width, height, first, last, vertical = false) -> self | "
        "gradient_fill_rect(rect, first, last, vertical = false) -> self",
        fmt("Replaces a part with a fade between two colours.{}",
            as_rgss ? " As in RGSS, any seventh argument means vertical." : ""),
        [](Runtime&, T& self, int x, int y, int width, int height, const ColorValue& first,
           const ColorValue& last, std::optional<bool> vertical) -> T& {
            return painted(self, fill_gradient, PixelRect{x, y, width, height}, first.bytes(), last.bytes(),
                           as_rgss ? vertical.has_value() : vertical.value_or(false));
        },
        [](Runtime&, T& self, const RectValue& rect, const ColorValue& first, const ColorValue& last,
           std::optional<bool> vertical) -> T& {
            return painted(self, fill_gradient, rect.value, first.bytes(), last.bytes(),
                           vertical.value_or(false));
        });
}

} // namespace molt::rgss
