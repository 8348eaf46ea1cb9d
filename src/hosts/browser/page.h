#pragma once

// What web/player/host.ts provides. It writes these structures field by field, so change the two together.

#include "core/page_import.h"

#include <cstddef>
#include <cstdint>

namespace molt {

struct PageDisplay {
    std::int32_t width = 0, height = 0; ///< In the screen's own pixels.
    float pixel_ratio = 1;
    std::int32_t fullscreen = 0;
};

struct PageEvent {
    enum class Kind : std::int32_t {
        Key,       ///< `code` is a USB HID usage, and `x` is 1 for down.
        KeyRepeat, ///< `code` is the same.
        Text,
        Mouse,  ///< At `x` and `y`, in points.
        Button, ///< `code` is a `MouseButton`, and `x` is 1 for down.
        Wheel,  ///< By `x` and `y`, as in `WheelTurned`.
        PadIn,  ///< `text` is its name.
        PadOut,
        PadControl, ///< `code` is a `PadControl`, and `x` is how far it is pushed, dead zone included.
        Focus,      ///< `x` is 1 if it was gained.
    };

    Kind kind = Kind::Key;
    std::int32_t code = 0, pad = 0;
    float x = 0, y = 0;
    char* text = nullptr; ///< UTF-8 from `malloc`, for the receiver to free.
};

} // namespace molt

MOLT_PAGE_IMPORT(host_display) void page_host_display(molt::PageDisplay* display);
/// False if there are no more.
MOLT_PAGE_IMPORT(host_next_event) bool page_host_next_event(molt::PageEvent* event);
MOLT_PAGE_IMPORT(host_set_title) void page_host_set_title(const char* text, std::size_t size);
MOLT_PAGE_IMPORT(host_set_fullscreen) void page_host_set_fullscreen(bool on);
MOLT_PAGE_IMPORT(host_show_pointer) void page_host_show_pointer(bool on);
