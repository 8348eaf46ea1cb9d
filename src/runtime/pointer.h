#pragma once

#include "media/pixels.h"

namespace molt {

/// The system's mouse pointer. A `Host` that has one is also this. Each call is a wish that the system may
/// ignore.
class Pointer {
public:
    struct Hold {
        bool confined = false; ///< To the window.
        /// It is hidden and confined, and the places that the host reports go on past the window's edges.
        bool relative = false;
        bool raw = true; ///< Whether relative motion leaves out the system's acceleration.
    };

    virtual ~Pointer() = default;

    virtual void show_pointer(bool on) = 0;
    /// Has it followed outside the window too.
    virtual void capture_pointer(bool on) = 0;
    virtual void hold_pointer(Hold hold) = 0;
    /// From 0 to 1 across the window, and down it.
    virtual void move_pointer(Vec2 fraction) = 0;
    /// An empty image stands for the system's own.
    virtual void set_pointer_image(Pixels image, int tip_x, int tip_y) = 0;
};

} // namespace molt
