#pragma once

#include "media/pixels.h"

namespace molt {

/// The system's mouse pointer. A `Host` that has one is also this. Each call is a wish that the system may
/// ignore.
class Pointer {
public:
    virtual ~Pointer() = default;

    virtual void show_pointer(bool on) = 0;
    /// Has it followed outside the window too.
    virtual void capture_pointer(bool on) = 0;
    /// From 0 to 1 across the window, and down it.
    virtual void move_pointer(Vec2 fraction) = 0;
    /// An empty image stands for the system's own.
    virtual void set_pointer_image(Pixels image, int tip_x, int tip_y) = 0;
};

} // namespace molt
