#pragma once

#include "core/geometry.h"

#include <array>
#include <cstdint>
#include <optional>

namespace molt {

class Bindings;

/// The time and the mouse, for the uniforms that a shader has without being given them.
struct ShaderInputs {
    /// The left button's latest press.
    struct Drag {
        Vec2 from, to;
        std::int64_t frame = 0; ///< In which it began.
        bool held = true;
    };

    std::int64_t frame = 0; ///< The first is 1.
    double time = 0, rate = 60;
    /// Places are fractions of the screen, from its top left.
    Vec2 mouse;
    std::optional<Drag> drag;
    /// At time 0: the year, the month from 0, the day from 1, and the seconds since midnight.
    std::array<double, 4> date{2000, 0, 1, 0};

    /// Takes in the mouse as it is in `frame`. Doing so again changes nothing.
    void see_mouse(Vec2 place, bool down, bool pressed);

    // These fill in those of their uniforms that have no value yet, for a picture of `size` pixels.
    // `to_picture` maps fractions of the screen to fractions of that.

    /// `time`, `resolution` and `mouse`.
    void offer_plain(Bindings& bindings, Size size, const Affine& to_picture = {}) const;
    /// `iTime` and the rest, but for the arrays that describe the channels.
    void offer_shadertoy(Bindings& bindings, Size size, const Affine& to_picture = {}) const;
};

} // namespace molt
