#pragma once

#include "gpu/render_state.h"
#include "rgss/scene/placement.h"
#include "rgss/values.h"

#include <optional>

namespace molt {
class Passes;
class Sheet;
} // namespace molt

namespace molt::rgss {

class Batcher;
class Bitmap;
class Collage;
struct Piece;
struct Style;

enum class BlendType { Normal, Add, Subtract };

/// From a script's `blend_type`. One that RGSS lacks is normal.
[[nodiscard]] inline BlendType blend_of(int number) {
    return number == 1 || number == 2 ? static_cast<BlendType>(number) : BlendType::Normal;
}

[[nodiscard]] inline gpu::Blend gpu_blend(BlendType type) {
    constexpr std::array blends{gpu::Blend::Alpha, gpu::Blend::Add, gpu::Blend::Subtract};
    return blends[static_cast<std::size_t>(type)];
}

/// What is done to pixels on their way to the screen: first the tone, then the colour.
struct Look {
    float opacity = 1;
    BlendType blend = BlendType::Normal;
    ToneValue::Channels tone;
    ColorValue::Channels color; ///< Mixed in, by its alpha.
    bool smooth = false;        ///< Whether stretching blends neighbouring pixels.
};

/// The transform from the unit square to `rect`.
[[nodiscard]] inline Affine frame_of(const Rect& rect) {
    return {{rect.width, 0}, {0, rect.height}, {rect.x, rect.y}};
}

/// The smallest rectangle round the unit square's image.
[[nodiscard]] Rect bounds_of(const Affine& frame);

/// What a node draws with. Places are in the game's pixels from the corner of the node's viewport, less that
/// viewport's `ox` and `oy`. The painter adds the node's own 3D transform, and its parents'.
class Painter {
public:
    /// It has nowhere to draw but inside `onto`.
    explicit Painter(Runtime& runtime);

    /// Stretches the part `from` over `to`. What lies outside the bitmap is left out, and a disposed one
    /// draws nothing.
    void draw(Bitmap& bitmap, PixelRect from, Rect to, const Look& look = {}) {
        draw_framed(bitmap, from, frame_of(to), look);
    }
    /// The same onto the parallelogram that `frame` makes of the unit square.
    void draw_framed(Bitmap& bitmap, PixelRect from, const Affine& frame, const Look& look = {});
    /// The same for a part that is inside a sheet.
    void draw(const std::shared_ptr<Sheet>& sheet, PixelRect from, Rect to, const Look& look = {});
    /// Repeats a bitmap over all that is visible, with one of the copies at `first`.
    void tile(Bitmap& bitmap, Point first, Point zoom, const Look& look);

    /// Changes all that has been drawn so far inside the clip.
    void tint(const ToneValue::Channels& tone, const ColorValue::Channels& color);

    /// Calls `body` with drawing kept inside `area`.
    void clipped(Rect area, FunctionRef<void()> body);
    /// Calls `body` with `inner` applied first to all that it draws.
    void placed(const Placement& inner, FunctionRef<void()> body);
    /// Calls `body` with drawing sent to `sheet`, with the same transform and no clip. If there is a
    /// `background`, the sheet is cleared to it.
    void onto(const std::shared_ptr<Sheet>& sheet, std::optional<Color> background, FunctionRef<void()> body);

    /// Nothing outside it can be seen.
    [[nodiscard]] Rect visible() const;

    // These cover all of the target, whatever the transform.

    /// Replaces it with `picture`, whose pixels all come out the same size.
    void show(const std::shared_ptr<Sheet>& picture);
    /// Lays the old picture of a transition over it. `progress` and `vague` are from 0 to 1; `mask` may be
    /// null.
    void veil(const std::shared_ptr<Sheet>& picture, const std::shared_ptr<Sheet>& mask, float progress,
              float vague);

    // For a node with a program of its own.

    /// Records what is waiting, so that the caller's draws come after it. They get the same target and clip.
    [[nodiscard]] Passes& passes();
    /// Onto the target's pixels.
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] Size target_size() const { return size_; }
    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    /// Whether any of these pixels of the target are inside the clip.
    [[nodiscard]] bool shows(const Rect& pixels) const;
    /// Draws these pixels of a sheet of the target's size onto the same ones of the target.
    void lay(const std::shared_ptr<Sheet>& layer, const Rect& pixels, const Look& look);

private:
    /// `from` is in texels, and may reach beyond the sheet if it `repeats`.
    void add(const std::shared_ptr<Sheet>& sheet, Rect from, const Affine& frame, const Look& look,
             bool repeats = false);
    /// `frame` is in the target's pixels.
    void add_piece(const std::shared_ptr<Sheet>& sheet, const Style& style, const Affine& frame, Piece piece);
    void scissored(Rect pixels, FunctionRef<void()> body);
    /// Replaces what is inside the clip with the same pixels of `source`.
    void copy(const std::shared_ptr<Sheet>& source, const Look& look = {});
    [[nodiscard]] Affine whole() const { return frame_of(PixelRect{0, 0, size_.width, size_.height}.rect()); }

    Runtime& runtime_;
    Passes& passes_;
    Batcher& batcher_;
    Collage& collage_;
    std::shared_ptr<Sheet> target_;
    Size size_;
    Rect clip_;           ///< In the target's pixels.
    bool opaque_ = false; ///< Whether all of the target is known to be.
    Placement placement_;
};

} // namespace molt::rgss
