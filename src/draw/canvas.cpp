#include "draw/canvas.h"

#include "core/error.h"

namespace molt {
namespace {

/// The first pixel whose centre is at or past `edge`, which is how the GPU decides what a quad covers.
int first_pixel(float edge) {
    return static_cast<int>(std::ceil(std::fmin(std::fmax(edge, -1e6f), 1e6f) - 0.5f));
}

} // namespace

void Canvas::begin(std::shared_ptr<Sheet> target, PixelRect area, const Affine& to_pixels,
                   gpu::Filter filter) {
    push();
    const Size size = target->size();
    state_ = {.draw = {std::move(target), intersection(area, {0, 0, size.width, size.height})},
              .transform = to_pixels,
              .pixel = {2 / static_cast<float>(size.width), -2 / static_cast<float>(size.height)},
              .filter = filter,
              .floor = stack_.size()};
    list_.set_state(state_.draw);
}

Canvas::Scope::Scope(Canvas& canvas, const std::shared_ptr<Sheet>& target, gpu::Filter filter)
    : canvas_(canvas) {
    if (target) {
        canvas.begin(target, {0, 0, target->size().width, target->size().height}, target->units, filter);
        return;
    }
    canvas.push();
    canvas.state_ = {.floor = canvas.stack_.size()};
}

Canvas::Scope::Scope(Canvas& canvas) : canvas_(canvas) {
    canvas.push();
    canvas.state_.floor = canvas.stack_.size();
}

void Canvas::end() {
    stack_.resize(state_.floor); // drops pushes that were never popped
    restore();
}

void Canvas::push() {
    if (stack_.size() > max_depth) fail("more than {} pushes at once; is a pop missing?", max_depth);
    stack_.push_back(state_);
}

void Canvas::pop() {
    if (stack_.size() == state_.floor) fail("there is no push to undo");
    restore();
}

void Canvas::restore() {
    state_ = std::move(stack_.back());
    stack_.pop_back();
    list_.set_state(state_.draw);
}

void Canvas::transform_by(const Affine& inner) {
    const Affine next = state_.transform * inner;
    if (!std::isfinite(next.scale() + next.origin.x + next.origin.y))
        fail("the transform has grown too large");
    state_.transform = next;
}

void Canvas::clip(const Rect& rect) {
    const Vec2 corner = transform().point({rect.x, rect.y});
    const Vec2 across = transform().x_axis * rect.width, down = transform().y_axis * rect.height;
    const int left = first_pixel(corner.x + std::min(across.x, 0.f) + std::min(down.x, 0.f));
    const int top = first_pixel(corner.y + std::min(across.y, 0.f) + std::min(down.y, 0.f));
    const int right = first_pixel(corner.x + std::max(across.x, 0.f) + std::max(down.x, 0.f));
    const int bottom = first_pixel(corner.y + std::max(across.y, 0.f) + std::max(down.y, 0.f));
    state_.draw.scissor = intersection(state_.draw.scissor, {left, top, right - left, bottom - top});
    list_.set_state(state_.draw);
}

void Canvas::set_blend(gpu::Blend blend) {
    state_.draw.blend = blend;
    list_.set_state(state_.draw);
}

void Canvas::clear(Color color) {
    const Size size = state_.draw.target->size();
    if (clip_area() == PixelRect{0, 0, size.width, size.height}) {
        list_.clear_target(color);
        return;
    }
    const gpu::Blend blend = state_.draw.blend;
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    set_blend(gpu::Blend::Replace);
    add_strip(Quad::Kind::Solid, {{{0, 0}, {width, 0}, {0, height}, {width, height}}}, color);
    set_blend(blend);
}

void Canvas::add_strip(Quad::Kind kind, const std::array<Vec2, 4>& corners, Color color) {
    Quad& quad = list_.add(kind);
    const Vec2 last = to_clip(corners[3]);
    quad.corners = {to_clip(corners[0]), to_clip(corners[1]), to_clip(corners[2])};
    quad.data = {last.x, last.y, 0, 0};
    quad.color = color;
}

} // namespace molt
