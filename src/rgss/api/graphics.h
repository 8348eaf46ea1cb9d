#pragma once

#include "rgss/api/classes.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/scene/graphics.h"

namespace molt::rgss {

void declare_graphics(auto& api) {
    api.module("Molt::Native");
    api.reads("snapshot() -> bitmap", "", [](Runtime& r) { return r.part<Graphics>().snapshot(); });

    api.module("Graphics", "The screen, and the passing of frames.");
    api.acts("update()", "Shows a frame, once it is due.",
             [](Runtime& r) { r.part<Graphics>().next_frame(); });
    api.acts("freeze()", "Holds the picture until the next transition.",
             [](Runtime& r) { r.part<Graphics>().freeze(); });
    api.acts(api.version() == 1 ? R"(transition(duration = 8, filename = "", vague = 40))"
                                : R"(transition(duration = 10, filename = "", vague = 40))",
             "Goes from the frozen picture to the present one, first where the named image is darkest.",
             [](Runtime& r, std::optional<int> duration,
                const std::optional<std::variant<std::monostate, std::string>>& filename,
                std::optional<int> vague) {
                 const std::string* mask = filename ? std::get_if<std::string>(&*filename) : nullptr;
                 r.part<Graphics>().transition(duration.value_or(r.version() == 1 ? 8 : 10),
                                               mask ? *mask : "", vague.value_or(40));
             });
    api.acts("frame_reset()", "Keeps frames from being skipped to make up for slow work.",
             [](Runtime& r) { r.part<Graphics>().reset_pace(); });
    api.acts("__reset__()", "Disposes of all that is drawn, as F12 does.",
             [](Runtime& r) { r.part<Graphics>().reset(); });
    api.property(
        "frame_rate", "Frames a second, from 10 to 120.",
        [](Runtime& r) { return r.part<Graphics>().frame_rate(); },
        [](Runtime& r, int rate) { r.part<Graphics>().set_frame_rate(rate); });
    api.property(
        "frame_count", "Rises by one with each frame.",
        [](Runtime& r) { return r.part<Graphics>().frame_count; },
        [](Runtime& r, std::int64_t count) { r.part<Graphics>().frame_count = count; });
    if (api.version() < 2) return;

    api.acts("wait(duration)", "Shows that many frames.",
             [](Runtime& r, int duration) { r.part<Graphics>().wait(duration); });
    api.acts("fadeout(duration)", "Takes the brightness to 0 over that many frames.",
             [](Runtime& r, int duration) { r.part<Graphics>().fade_to(0, duration); });
    api.acts("fadein(duration)", "Takes the brightness to 255 over that many frames.",
             [](Runtime& r, int duration) { r.part<Graphics>().fade_to(255, duration); });
    api.property(
        "brightness", "Of the whole screen, from 0 to 255.",
        [](Runtime& r) { return r.part<Graphics>().brightness(); },
        [](Runtime& r, int brightness) { r.part<Graphics>().set_brightness(brightness); });
    api.reads("snap_to_bitmap() -> bitmap", "A picture of the screen as it would be drawn now.",
              [](Runtime& r) { return r.part<Graphics>().snapshot(); });
    api.reads("width() -> width", "Of the screen, in the game's pixels.",
              [](Runtime& r) { return r.part<Graphics>().size().width; });
    api.reads("height() -> height", "Of the screen, in the game's pixels.",
              [](Runtime& r) { return r.part<Graphics>().size().height; });
    api.acts("resize_screen(width, height)", "Changes the screen's size, and the window's with it.",
             [](Runtime& r, int width, int height) { r.part<Graphics>().resize({width, height}); });
    if (api.version() < 3) return;

    api.acts("play_movie(filename)", "Warns that movies aren't played, and returns.",
             [](Runtime& r, const std::string& filename) {
                 r.warn_once(fmt("{}: Molt doesn't play movies, so this one is skipped", filename));
             });
}

} // namespace molt::rgss
