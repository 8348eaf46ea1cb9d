#pragma once

#include "rgss/values.h"

namespace molt {
class Sheet;
}

namespace molt::rgss {

class Bitmap;

enum class BlendType { Normal, Add, Subtract };

/// What is done to pixels on their way to the screen: first the tone, then the colour.
struct Look {
    float opacity = 1;
    BlendType blend = BlendType::Normal;
    ToneValue::Channels tone;
    ColorValue::Channels color; ///< Mixed in, by its alpha.
    bool smooth = false;        ///< Whether stretching blends neighbouring pixels.
};

/// What a node draws with. Places are in the game's pixels from the corner of the node's viewport, less that
/// viewport's `ox` and `oy`. The painter adds the node's own 3D transform, and its parents'.
class Painter {
public:
    /// Stretches the part `from` over `to`. What lies outside the bitmap is left out, and a disposed one
    /// draws nothing.
    void draw(Bitmap& bitmap, PixelRect from, Rect to, const Look& look = {});
    /// The same for a part that is inside a sheet.
    void draw(const std::shared_ptr<Sheet>& sheet, PixelRect from, Rect to, const Look& look = {});
    /// Calls `body` with drawing kept inside `area`.
    void clipped(Rect area, FunctionRef<void()> body);
    /// Nothing outside it can be seen.
    [[nodiscard]] Rect visible() const;
};

} // namespace molt::rgss
