#pragma once

#include "rgss/api/font.h"
#include "rgss/api/rasters.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/filters.h"
#include "rgss/text/writing.h"

namespace molt::rgss {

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
                                    std::optional<int> align) {
        const Font& font = *self.font();
        self.edit([&](Pixels& pixels) {
            return write(pixels, box, text_of(words), align.value_or(0), r.part<Typefaces>().of(font), font);
        });
    };
    // It gives nil, which games rely on when it ends a block of `gsub`.
    api.acts(
        "draw_text(x, y, width, height, text, align = 0) | draw_text(rect, text, align = 0)",
        "Draws one line, at the left (0), middle (1) or right (2). To fit, it narrows to as little as 60%.",
        [](Runtime& r, Bitmap& self, int x, int y, int width, int height, const Words& words,
           std::optional<int> align) { draw(r, self, {x, y, width, height}, words, align); },
        [](Runtime& r, Bitmap& self, const RectValue& rect, const Words& words, std::optional<int> align) {
            draw(r, self, rect.value, words, align);
        });
    api.reads("text_size(text) -> rect",
              "The room that `draw_text` needs, less any outline, shadow or slant.",
              [](Runtime& r, const Bitmap& self, const Words& words) {
                  return make_value<RectValue>(
                      whole(measure(text_of(words), r.part<Typefaces>().of(*self.font()))));
              });
}

void declare_bitmap_since_vx(auto& api) {
    declare_raster_fills<Bitmap>(api);
    api.acts("blur() -> self", "Mixes each pixel with its eight neighbours.",
             [](Runtime&, Bitmap& self) -> Bitmap& { return painted(self, blur); });
    api.acts("radial_blur(angle, division) -> self",
             "Mixes 2 to 100 copies, spread over so many degrees about the centre.",
             [](Runtime&, Bitmap& self, int angle, int division) -> Bitmap& {
                 return painted(self, blur_radially, angle, division);
             });
}

void declare_bitmap(auto& api) {
    declare_raster<Bitmap>(api);
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, const Ptr<Bitmap>& self, const Bitmap& other) { self->copy(other); });
    api.property(
        "font", "For `draw_text`. Setting it copies the other font.",
        [](Runtime&, const Ptr<Bitmap>& self) { return self->font(); },
        [](Runtime&, const Ptr<Bitmap>& self, const Font& font) { self->font()->copy(font); });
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
