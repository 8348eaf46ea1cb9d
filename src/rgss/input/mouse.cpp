#include "rgss/input/mouse.h"

#include "runtime/engine.h"

#include <cmath>

namespace molt::rgss {
namespace {

constexpr std::array control_names{"mouse:left", "mouse:middle", "mouse:right", "mouse:back",
                                   "mouse:forward"};

// How near a click must be to the last to count as one more of a run. The seconds are the game's.
constexpr double run_seconds = 0.5;
constexpr float run_pixels = 8;

/// Of pixels or notches.
constexpr float farthest = 1e6;
constexpr int longest_cursor_side = 256;

float bounded(double value) {
    return std::isnan(value) ? 0 : static_cast<float>(std::clamp<double>(value, -farthest, farthest));
}

} // namespace

void Mouse::follow(Vec2 reported) {
    const Vec2 step = (reported - std::exchange(reported_, reported)) * speed_;
    if (!hold_.relative) {
        position_ = reported;
        return;
    }
    unseen_delta_ = {bounded(unseen_delta_.x + step.x), bounded(unseen_delta_.y + step.y)};
    const Settings& screen = runtime_.engine().settings();
    position_ = {std::clamp(bounded(position_.x + step.x), 0.f, static_cast<float>(screen.width - 1)),
                 std::clamp(bounded(position_.y + step.y), 0.f, static_cast<float>(screen.height - 1))};
}

void Mouse::update() {
    const Input& input = runtime_.engine().input();
    const double now = runtime_.engine().now().seconds;
    if (input.mouse() != reported_) follow(input.mouse());
    unseen_scroll_ = {bounded(unseen_scroll_.x + input.wheel().x),
                      bounded(unseen_scroll_.y + input.wheel().y)};
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
        Button& button = buttons_[i];
        if (!button.latch.watch(input, control_names[i])) continue;
        const bool runs_on = now - button.clicked_when <= run_seconds &&
                             length(position_ - button.clicked_where) <= run_pixels;
        button.clicks = runs_on ? button.clicks + 1 : 1;
        button.clicked_when = now;
        button.clicked_where = position_;
    }
}

void Mouse::reset() {
    for (Button& button : buttons_) button.latch.forget();
    unseen_scroll_ = {};
    flush_delta();
}

void Mouse::look() {
    for (Button& button : buttons_) button.latch.look();
    delta_ = std::exchange(unseen_delta_, {});
    moved_ = std::exchange(looked_at_, position_) != position_ || delta_ != Vec2{};
    // A touchpad gives parts of a notch, which add up.
    scroll_ = {std::trunc(unseen_scroll_.x), std::trunc(unseen_scroll_.y)};
    unseen_scroll_ = unseen_scroll_ - scroll_;
}

Mouse::Button Mouse::button(int number) const {
    return number >= 1 && number <= std::ssize(buttons_) ? buttons_[static_cast<std::size_t>(number - 1)]
                                                         : Button();
}

void Mouse::move_to(Point place) {
    position_ = {bounded(place.x), bounded(place.y)};
    if (!pointer || hold_.relative) return;
    const molt::Viewport& view = runtime_.engine().viewport();
    const Vec2 corner = view.points_to_game({}), size = view.points_to_game(view.window_size) - corner;
    const Vec2 offset = position_ - corner;
    pointer->move_pointer({std::clamp(offset.x / size.x, 0.f, 1.f), std::clamp(offset.y / size.y, 0.f, 1.f)});
}

void Mouse::set_speed(double scale) {
    speed_ = bounded(scale);
}

void Mouse::set_hold(bool Pointer::Hold::* flag, bool on) {
    if (std::exchange(hold_.*flag, on) == on) return;
    if (pointer) pointer->hold_pointer(hold_);
    if (flag != &Pointer::Hold::relative) return;
    flush_delta();
    if (!on) move_to({position_.x, position_.y});
}

void Mouse::set_visible(bool on) {
    visible_ = on;
    if (pointer) pointer->show_pointer(on);
}

void Mouse::set_captured(bool on) {
    captured_ = on;
    if (pointer) pointer->capture_pointer(on);
}

void Mouse::set_cursor(const Pixels& image, int tip_x, int tip_y) const {
    if (std::max(image.size.width, image.size.height) > longest_cursor_side)
        throw Failure(Failure::Kind::Argument, fmt("a cursor's sides may be up to {} pixels, not {}×{}",
                                                   longest_cursor_side, image.size.width, image.size.height));
    if (pointer) pointer->set_pointer_image(image, tip_x, tip_y);
}

} // namespace molt::rgss
