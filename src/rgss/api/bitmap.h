#pragma once

#include "rgss/api/font.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/filters.h"
#include "rgss/bitmap/paint.h"
#include "rgss/text/writing.h"

namespace molt::rgss {

/// Calls a function of paint.h, or one like them, on a bitmap's pixels.
Bitmap& painted(Bitmap& bitmap, auto paint, const auto&... arguments) {
    bitmap.edit([&](Pixels& pixels) { return paint(pixels, arguments...); });
    return bitmap;
}

/// XP takes only strings, and the others anything.
template <class Words>
void declare_bitmap_text(auto& api) {
    static constexpr auto text_of = [](const Words& words) -> std::string_view {
        if constexpr (std::is_same_v<Words, Text>)
            return words.text;
        else
            return words;
    };
    static constexpr auto draw = [](Runtime& r, Bitmap& self, PixelRect box, const Words& words,
                                    std::optional<int> align) -> Bitmap& {
        const Font& font = *self.font();
        self.edit([&](Pixels& pixels) {
            return write(pixels, box, text_of(words), align.value_or(0), r.part<Typefaces>().of(font), font);
        });
        return self;
    };
    api.acts(
        "draw_text(x, y, width, height, text, align = 0) -> self | draw_text(rect, text, align = 0) -> self",
        "Draws one line, at the left (0), middle (1) or right (2). To fit, it narrows to as little as 60%.",
        [](Runtime& r, Bitmap& self, int x, int y, int width, int height, const Words& words,
           std::optional<int> align) -> Bitmap& {
            return draw(r, self, {x, y, width, height}, words, align);
        },
        [](Runtime& r, Bitmap& self, const RectValue& rect, const Words& words,
           std::optional<int> align) -> Bitmap& { return draw(r, self, rect.value, words, align); });
    api.reads("text_size(text) -> rect",
              "The room that `draw_text` needs, less any outline, shadow or slant.",
              [](Runtime& r, const Bitmap& self, const Words& words) {
                  return make_value<RectValue>(
                      whole(measure(text_of(words), r.part<Typefaces>().of(*self.font()))));
              });
}

void declare_bitmap_since_vx(auto& api) {
    api.acts(
        "clear_rect(x, y, width, height) -> self | clear_rect(rect) -> self", "Makes a part transparent.",
        [](Runtime&, Bitmap& self, int x, int y, int width, int height) -> Bitmap& {
            return painted(self, fill, PixelRect{x, y, width, height}, transparent);
        },
        [](Runtime&, Bitmap& self, const RectValue& rect) -> Bitmap& {
            return painted(self, fill, rect.value, transparent);
        });
    api.acts(
        "gradient_fill_rect(x, y, width, height, first, last, vertical = false) -> self | "
        "gradient_fill_rect(rect, first, last, vertical = false) -> self",
        "Replaces a part with a fade between two colours. As in RGSS, any seventh argument means vertical.",
        [](Runtime&, Bitmap& self, int x, int y, int width, int height, const ColorValue& first,
           const ColorValue& last, std::optional<bool> vertical) -> Bitmap& {
            return painted(self, fill_gradient, PixelRect{x, y, width, height}, first.bytes(), last.bytes(),
                           vertical.has_value());
        },
        [](Runtime&, Bitmap& self, const RectValue& rect, const ColorValue& first, const ColorValue& last,
           std::optional<bool> vertical) -> Bitmap& {
            return painted(self, fill_gradient, rect.value, first.bytes(), last.bytes(),
                           vertical.value_or(false));
        });
    api.acts("blur() -> self", "Mixes each pixel with its eight neighbours.",
             [](Runtime&, Bitmap& self) -> Bitmap& { return painted(self, blur); });
    api.acts("radial_blur(angle, division) -> self",
             "Mixes 2 to 100 copies, spread over so many degrees about the centre.",
             [](Runtime&, Bitmap& self, int angle, int division) -> Bitmap& {
                 return painted(self, blur_radially, angle, division);
             });
}

void declare_bitmap(auto& api) {
    api.template methods_of<Bitmap>();
    api.acts(
        "initialize(filename) | initialize(width, height)", "Loads an image, or makes a transparent one.",
        [](Runtime&, const Ptr<Bitmap>& self, const std::string& name) { self->load(name); },
        [](Runtime&, const Ptr<Bitmap>& self, int width, int height) {
            self->assign(Pixels(Bitmap::checked_size(width, height)));
        });
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, const Ptr<Bitmap>& self, const Bitmap& other) { self->copy(other); });
    api.property("width", "In pixels.", [](Runtime&, const Bitmap& self) { return self.size().width; });
    api.property("height", "In pixels.", [](Runtime&, const Bitmap& self) { return self.size().height; });
    api.property("rect", "A new rectangle that covers it all.",
                 [](Runtime&, const Bitmap& self) { return make_value<RectValue>(whole(self.size())); });
    api.property(
        "font", "For `draw_text`. Setting it copies the other font.",
        [](Runtime&, const Ptr<Bitmap>& self) { return self->font(); },
        [](Runtime&, const Ptr<Bitmap>& self, const Font& font) { self->font()->copy(font); });

    // RGSS draws nothing from a source that is nil.
    static constexpr auto pixels_of = [](const Ptr<Bitmap>& source) -> const Pixels& {
        static const Pixels none;
        if (source && source->disposed()) fail("disposed bitmap");
        return source ? source->pixels() : none;
    };
    api.acts("blt(x, y, source, rect, opacity = 255) -> self", "Lays a part of a bitmap over this one.",
             [](Runtime&, Bitmap& self, int x, int y, const Ptr<Bitmap>& source, const RectValue& rect,
                std::optional<int> opacity) -> Bitmap& {
                 return painted(self, blit, x, y, pixels_of(source), rect.value, opacity.value_or(255));
             });
    api.acts("stretch_blt(to, source, rect, opacity = 255) -> self",
             "Stretches a part of a bitmap over a part of this one, without smoothing.",
             [](Runtime&, Bitmap& self, const RectValue& to, const Ptr<Bitmap>& source, const RectValue& rect,
                std::optional<int> opacity) -> Bitmap& {
                 return painted(self, stretch, to.value, pixels_of(source), rect.value,
                                opacity.value_or(255));
             });
    api.acts(
        "fill_rect(x, y, width, height, color) -> self | fill_rect(rect, color) -> self",
        "Replaces a part with a colour, alpha and all.",
        [](Runtime&, Bitmap& self, int x, int y, int width, int height, const ColorValue& color) -> Bitmap& {
            return painted(self, fill, PixelRect{x, y, width, height}, color.bytes());
        },
        [](Runtime&, Bitmap& self, const RectValue& rect, const ColorValue& color) -> Bitmap& {
            return painted(self, fill, rect.value, color.bytes());
        });
    api.acts("clear() -> self", "Makes it all transparent.", [](Runtime&, Bitmap& self) -> Bitmap& {
        return painted(self, fill, whole(self.size()), transparent);
    });
    api.reads("get_pixel(x, y) -> color", "Outside, it is transparent black.",
              [](Runtime&, const Bitmap& self, int x, int y) {
                  const bool inside = x >= 0 && y >= 0 && x < self.size().width && y < self.size().height;
                  const Color pixel = inside ? self.pixels().at(x, y) : transparent;
                  return make_value<ColorValue>({1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b, 1.0 * pixel.a});
              });
    api.acts("set_pixel(x, y, color) -> self", "Replaces a pixel. Outside, it does nothing.",
             [](Runtime&, Bitmap& self, int x, int y, const ColorValue& color) -> Bitmap& {
                 return painted(self, fill, PixelRect{x, y, 1, 1}, color.bytes());
             });
    api.acts("hue_change(degrees) -> self", "Turns every colour round the colour wheel.",
             [](Runtime&, Bitmap& self, int degrees) -> Bitmap& {
                 self.change_hue(degrees);
                 return self;
             });

    if (api.version() == 1) {
        declare_bitmap_text<std::string>(api);
    } else {
        declare_bitmap_text<Text>(api);
        declare_bitmap_since_vx(api);
    }
}

} // namespace molt::rgss
