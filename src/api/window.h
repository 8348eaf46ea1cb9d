#pragma once

#include "core/api.h"
#include "runtime/engine.h"
#include "runtime/journal/journal.h"
#include "world/stage.h"

namespace molt::api {

void declare_window(auto& api) {
    api.module("window", "The window, measured in points. Drawing and the mouse use game units instead.");

    api.reads("size() -> width, height", "The window's size in points.",
              [](Engine& e) { return std::tuple(e.viewport().window_size.x, e.viewport().window_size.y); });
    api.reads("pixel_ratio() -> ratio", "Pixels a point.",
              [](Engine& e) { return e.viewport().pixel_ratio; });
    api.reads("fullscreen() -> on", "Whether the window fills the screen.",
              [](Engine& e) { return e.display().fullscreen; });
    api.acts("set_fullscreen(on)", "Fills the screen or goes back to a window, as F11 does.",
             [](Engine& e, bool on) {
                 if (!e.unseen()) e.set_fullscreen(on);
             });
    api.reads("focused() -> focused",
              "Whether the game has the keyboard, as the latest update sees it. Headless, it always has.",
              [](Engine& e) { return e.journal().focused(); });
    api.reads("pointer_visible() -> visible", "What `set_pointer_visible` was last given; true at first.",
              [](Engine& e) { return e.stage().pointer_visible; });
    api.acts("set_pointer_visible(visible)", "Shows or hides the mouse pointer while it is over the game.",
             [](Engine& e, bool visible) { e.stage().pointer_visible = visible; });
}

} // namespace molt::api
