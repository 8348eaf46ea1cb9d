#pragma once

#include "rgss/input/latch.h"
#include "rgss/runtime.h"
#include "runtime/pointer.h"

#include <array>

namespace molt::rgss {

/// The `Mouse` of scripts. Its place follows each frame, and its buttons and wheel each `look`.
class Mouse final : public Part {
public:
    struct Button {
        Latch latch;
        int clicks = 0; ///< In the latest run of them.
        double clicked_when = 0;
        Vec2 clicked_where;

        [[nodiscard]] bool doubled() const { return latch.pressed() && clicks == 2; }
    };

    explicit Mouse(Runtime& runtime) : runtime_(runtime) {}

    /// The host's, if it has one.
    Pointer* pointer = nullptr;

    void update() override;
    void reset() override;

    void look();
    /// Counted from 1. What names no button is never down.
    [[nodiscard]] Button button(int number) const;
    [[nodiscard]] bool dragged(int number) const { return moved_ && button(number).latch.down(); }
    /// In whole notches.
    [[nodiscard]] Vec2 scroll() const { return scroll_; }

    [[nodiscard]] Vec2 position() const { return position_; }
    void move_to(Point place);

    /// Zero unless the hold is relative.
    [[nodiscard]] Vec2 delta() const { return delta_; }
    void flush_delta() { delta_ = unseen_delta_ = {}; }
    [[nodiscard]] float speed() const { return speed_; }
    void set_speed(double scale);
    [[nodiscard]] Pointer::Hold hold() const { return hold_; }
    void set_hold(bool Pointer::Hold::* flag, bool on);

    [[nodiscard]] bool visible() const { return visible_; }
    void set_visible(bool on);
    [[nodiscard]] bool captured() const { return captured_; }
    void set_captured(bool on);
    /// As `Pointer::set_pointer_image`.
    void set_cursor(const Pixels& image, int tip_x, int tip_y) const;

private:
    void follow(Vec2 reported);

    Runtime& runtime_;
    std::array<Button, 5> buttons_;
    Vec2 position_, looked_at_;
    Vec2 reported_; ///< By the engine, which knows of no `move_to` unless the system obeys it.
    Vec2 scroll_, unseen_scroll_;
    Vec2 delta_, unseen_delta_;
    float speed_ = 1;
    Pointer::Hold hold_;
    bool moved_ = false, visible_ = true, captured_ = false;
};

} // namespace molt::rgss
