#pragma once

#include "rgss/scene/plane.h"

namespace molt::rgss {

struct SpriteValues : PlaneValues {
    int x = 0, y = 0;
    double angle = 0; ///< In degrees, anticlockwise.
    bool mirror = false;
    int bush_depth = 0, bush_opacity = 128;
    int wave_amp = 0, wave_length = 180, wave_speed = 360;
    double wave_phase = 0; ///< In degrees.
};

/// A part of a bitmap, at a place.
class Sprite final : public Node, public SpriteValues, public Tints {
public:
    using Node::Node;

    const Ptr<RectValue> src_rect = std::make_shared<RectValue>();
    Flash flash;

    void copy(const Sprite& other);
    /// Shows all of it, unless it is the one that it had.
    void set_bitmap(Ptr<Bitmap> given);
    void update();

    void add_layers(std::vector<Layer>& layers, const Rect& area) override;
    void draw(Painter& painter, int which) override;
    void each_held(Visit visit) const override;

protected:
    [[nodiscard]] bool applies_effect() const override { return true; }

private:
    /// From the unit square to where a part of `src_rect` lands.
    [[nodiscard]] Affine frame_for(PixelRect part) const;
    void draw_part(Painter& painter, PixelRect part, const Affine& frame) const;
    void draw_waved(Painter& painter, PixelRect part, const Affine& frame) const;
};

} // namespace molt::rgss
