#pragma once

#include "core/geometry.h"

namespace molt {

struct Settings;

/// How game units, window points and buffer pixels relate. Nothing else converts between them.
struct Viewport {
    Vec2 game_size;        ///< In game units.
    Vec2 window_size;      ///< In points.
    float pixel_ratio = 1; ///< Pixels a point.
    Size buffer_size;      ///< In pixels, for the whole window.
    PixelRect area;        ///< Where the game lies: inside the buffer for "fit", beyond it for "fill".

    Viewport() = default;
    Viewport(const Settings& settings, Vec2 window, float ratio);

    /// The part of the buffer that the game covers. The game is drawn to a texture of this size, the screen.
    [[nodiscard]] PixelRect shown() const {
        return intersection(area, {0, 0, buffer_size.width, buffer_size.height});
    }
    /// Onto the pixels of the screen.
    [[nodiscard]] Affine game_to_pixels() const;
    [[nodiscard]] Vec2 points_to_game(Vec2 points) const;
    /// The part of the game that the window shows, in game units.
    [[nodiscard]] Rect visible_area() const;
};

} // namespace molt
