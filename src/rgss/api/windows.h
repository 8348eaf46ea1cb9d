#pragma once

// What ruby/lib/win32/ needs of the engine.

#include "rgss/api/vocabulary.h"
#include "rgss/windows/desktop.h"

namespace molt::rgss {

void declare_windows(auto& api) {
    api.module("Molt::Native");
    api.acts("key_state(code, take_fresh) -> bits", "",
             [](Runtime& r, int code, bool take_fresh) { return r.part<Desktop>().key(code, take_fresh); });
    api.reads("screen_size() -> width_and_height", "", [](Runtime& r) {
        const Size size = r.part<Desktop>().screen_size();
        return std::tuple(size.width, size.height);
    });
    api.acts("resize_screen(width, height)", "",
             [](Runtime& r, int width, int height) { r.part<Desktop>().resize_screen({width, height}); });
    api.property(
        "title", "", [](Runtime& r) { return r.part<Desktop>().title(); },
        [](Runtime& r, const std::string& title) { r.part<Desktop>().set_title(title); });
    api.property(
        "fullscreen", "", [](Runtime& r) { return r.part<Desktop>().fullscreen(); },
        [](Runtime& r, bool on) { r.part<Desktop>().set_fullscreen(on); });
}

} // namespace molt::rgss
