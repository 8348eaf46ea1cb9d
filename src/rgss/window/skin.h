#pragma once

#include "media/pixels.h"

namespace molt::rgss {

/// Where a window skin has each of its parts.
class Skin {
public:
    /// XP's skins have a larger background and no pattern.
    Skin(const Pixels& pixels, bool xp) : pixels_(pixels), xp_(xp), left_(xp ? 128 : 64) {}

    /// The side of a corner of the frame, and the length of an edge.
    static constexpr int corner = 16, edge = 32;

    /// The frame's corners and edges, and in their midst the scroll arrows.
    [[nodiscard]] PixelRect frame() const { return {left_, 0, 64, 64}; }
    /// There are 4 steps.
    [[nodiscard]] PixelRect pause(int step) const {
        return {left_ + 32 + step % 2 * 16, 64 + step / 2 * 16, 16, 16};
    }

    /// Only XP's can be tiled and not stretched.
    [[nodiscard]] Pixels background(Size size, bool stretch) const;
    [[nodiscard]] Pixels cursor(Size size) const;

private:
    /// The part that lies outside the skin is clear.
    [[nodiscard]] Pixels part(PixelRect area) const;

    const Pixels& pixels_;
    bool xp_;
    int left_; ///< Of everything but the background.
};

} // namespace molt::rgss
