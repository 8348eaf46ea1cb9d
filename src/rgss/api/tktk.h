#pragma once

// What ruby/lib/win32/tktk_bitmap.rb needs of the engine.

#include "rgss/api/classes.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/filters.h"
#include "rgss/windows/tktk.h"

namespace molt::rgss {

void declare_tktk(auto& api) {
    api.module("Molt::Native");
    api.acts("tktk_blend(target, x, y, source, left, top, width, height, how, opacity)", "",
             [](Runtime&, Bitmap& target, int x, int y, const Bitmap& source, int left, int top, int width,
                int height, int how, int opacity) {
                 target.edit([&](Pixels& pixels) {
                     return tktk::blend(pixels, x, y, source.pixels(), {left, top, width, height},
                                        static_cast<tktk::Blend>(how), opacity);
                 });
             });
    api.acts("tktk_invert(bitmap)", "", [](Runtime&, Bitmap& bitmap) {
        bitmap.edit([](Pixels& pixels) { return tktk::invert(pixels); });
    });
    api.acts("tktk_blur(bitmap)", "",
             [](Runtime&, Bitmap& bitmap) { bitmap.edit([](Pixels& pixels) { return blur(pixels); }); });
    api.reads("tktk_bytes(bitmap) -> bytes", "",
              [](Runtime&, const Bitmap& bitmap) { return Bytes{tktk::to_bytes(bitmap.pixels())}; });
    api.acts("tktk_take_bytes(bitmap, bytes)", "", [](Runtime&, Bitmap& bitmap, const Bytes& given) {
        bitmap.edit([&](Pixels& pixels) { return tktk::from_bytes(pixels, given.bytes); });
    });
}

} // namespace molt::rgss
