#pragma once

#include <utility>

namespace molt {

/// Whether the keyboard is the game's. A `Host` that is told so is also this.
/// It starts with the focus, since a new window gets that some frames late, and some are never told.
class Focus {
public:
    /// Call it once a step. A loss shows in one step however short it was, because a hidden page or a stopped
    /// job takes no step until it is back.
    [[nodiscard]] bool take_focus() { return !std::exchange(lost_, false) && held_; }

protected:
    void set_focus(bool held) {
        held_ = held;
        lost_ = lost_ || !held;
    }

private:
    bool held_ = true, lost_ = false;
};

} // namespace molt
