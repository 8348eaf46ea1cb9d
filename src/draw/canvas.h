#pragma once

#include "draw/draw_list.h"

namespace molt {

/// The pen that 2D drawing goes through: where it lands, and the transform, clip, blend mode and filter
/// that it lands with. shapes.h, images.h and fonts.h turn things into quads on it.
class Canvas {
public:
    static constexpr std::size_t max_depth = 256;

    /// Sends drawing to `area` of `target` until the matching `end`, with a fresh state.
    /// `to_pixels` maps the caller's units onto the target. Calls may nest.
    void begin(std::shared_ptr<Sheet> target, PixelRect area, const Affine& to_pixels, gpu::Filter filter);
    void end();

    /// A `begin` that ends when this goes.
    class Scope {
    public:
        /// Onto all of `target`, in its own units. With none, there is nowhere to draw.
        Scope(Canvas& canvas, const std::shared_ptr<Sheet>& target, gpu::Filter filter);
        /// Onto the same target, with the same transform, clip, blend mode and filter.
        explicit Scope(Canvas& canvas);
        ~Scope() { canvas_.end(); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Canvas& canvas_;
    };

    /// Differs between any two of the `begin`s and scopes that are open.
    [[nodiscard]] std::size_t level() const { return state_.floor; }
    [[nodiscard]] const std::shared_ptr<Sheet>& target() const { return state_.draw.target; }
    /// Whether there is anywhere to draw. Everything below needs it.
    [[nodiscard]] bool active() const { return state_.draw.target != nullptr; }

    void push();
    void pop();
    void transform_by(const Affine& inner);
    /// Narrows the clip to `rect`, or to its bounding box if the transform rotates it.
    void clip(const Rect& rect);
    void set_blend(gpu::Blend blend);
    void set_filter(gpu::Filter filter) { state_.filter = filter; }

    /// Replaces everything inside the clip.
    void clear(Color color);

    [[nodiscard]] const Affine& transform() const { return state_.transform; }
    [[nodiscard]] gpu::Filter filter() const { return state_.filter; }
    [[nodiscard]] const PixelRect& clip_area() const { return state_.draw.scissor; }

    // The quads below are in the target's pixels: the caller has applied the transform.

    /// A parallelogram that shows the part `uv` of `sheet`. `frame` maps the unit square onto it.
    void add_image(const std::shared_ptr<Sheet>& sheet, gpu::Filter filter, Quad::Kind kind,
                   const Affine& frame, const std::array<float, 4>& uv, Color color) {
        fill(list_.add(sheet, filter, kind), frame, uv, color);
    }
    void add_box(const Affine& frame, const std::array<float, 4>& box, Color color) {
        fill(list_.add(Quad::Kind::Box), frame, box, color);
    }
    /// A `Solid` or `Fade` quad, with its corners in the order of a triangle strip.
    void add_strip(Quad::Kind kind, const std::array<Vec2, 4>& corners, Color color);

    /// From the target's pixels to clip space, for a caller that fills in quads itself.
    [[nodiscard]] Affine pixels_to_clip() const {
        return {{state_.pixel.x, 0}, {0, state_.pixel.y}, {-1, 1}};
    }
    [[nodiscard]] gpu::Blend blend() const { return state_.draw.blend; }
    [[nodiscard]] DrawList& list() { return list_; }

    /// Working memory for shapes.h, kept here so that a steady frame allocates nothing.
    struct Scratch {
        std::vector<Vec2> points, offsets;
        std::vector<std::size_t> ring;
    } scratch;

private:
    struct State {
        DrawState draw;
        Affine transform;
        Vec2 pixel; ///< The size of a pixel in clip space, whose y points up.
        gpu::Filter filter = gpu::Filter::Linear;
        std::size_t floor = 0; ///< The stack's height just after `begin`; `pop` stops there.
    };

    [[nodiscard]] Vec2 to_clip(Vec2 p) const { return {p.x * state_.pixel.x - 1, p.y * state_.pixel.y + 1}; }

    void fill(Quad& quad, const Affine& frame, const std::array<float, 4>& data, Color color) const {
        quad.corners = {to_clip(frame.origin), to_clip(frame.origin + frame.x_axis),
                        to_clip(frame.origin + frame.y_axis)};
        quad.data = data;
        quad.color = color;
    }
    void restore();

    DrawList list_;
    State state_;
    std::vector<State> stack_;
};

} // namespace molt
