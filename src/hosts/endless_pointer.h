#pragma once

#include "core/geometry.h"

#include <SDL3/SDL.h>
#include <cmath>
#include <utility>

namespace molt {

/// Adds up a mouse's motion into a place that no edge stops. SDL has no relative mode on X11 without XInput2,
/// so there the real pointer is put back in the middle of the window whenever it strays.
class EndlessPointer {
public:
    [[nodiscard]] bool on() const { return on_; }

    void set(SDL_Window* window, bool on) {
        if (on == on_) return;
        on_ = on;
        by_hand_ = !SDL_SetWindowRelativeMouseMode(window, on);
        returning_ = false;
        fresh_ = true;
    }

    /// Gives the place to report. It must see all motion, even while it is off.
    Vec2 follow(SDL_Window* window, const SDL_MouseMotionEvent& motion) {
        const Vec2 real{motion.x, motion.y}, step = std::exchange(fresh_, false) ? Vec2{} : real - real_;
        real_ = real;
        if (!on_) return place_ = real;
        if (!by_hand_) return place_ = place_ + Vec2{motion.xrel, motion.yrel};
        if ((SDL_GetWindowFlags(window) & SDL_WINDOW_INPUT_FOCUS) == 0) return place_;

        int width = 0, height = 0;
        SDL_GetWindowSize(window, &width, &height);
        const Vec2 middle{std::floor(static_cast<float>(width) / 2),
                          std::floor(static_cast<float>(height) / 2)};
        // Motion from before the jump may still be on its way, and the jump itself is none.
        if (returning_ && real == middle) {
            returning_ = false;
            return place_;
        }
        if (std::abs(real.x - middle.x) > middle.x / 2 || std::abs(real.y - middle.y) > middle.y / 2) {
            returning_ = true;
            SDL_WarpMouseInWindow(window, middle.x, middle.y);
        }
        return place_ = place_ + step;
    }

private:
    Vec2 place_, real_; ///< In SDL's window coordinates.
    bool on_ = false, by_hand_ = false, returning_ = false;
    bool fresh_ = false; ///< The next motion may be the jump into the window.
};

} // namespace molt
