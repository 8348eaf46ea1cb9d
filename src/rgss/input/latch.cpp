#include "rgss/input/latch.h"

#include "input/input.h"

#include <algorithm>
#include <utility>

namespace molt::rgss {
namespace {

/// Frames for which a press still counts once it is over.
constexpr int patience = 4;

} // namespace

bool Latch::watch(const Input& input, std::string_view name) {
    // A second key for a button that is already down is no new press.
    const bool pressed = input.pressed(name), released = input.released(name);
    const bool fresh = pressed && (!held_ || released);
    // Where a frame has both, their order follows from how the last one ended.
    held_ = released ? pressed && held_ : input.down(name);
    frames_up_ = held_ || fresh ? 0 : std::min(frames_up_, patience) + 1;
    waiting_ = fresh || (waiting_ && frames_up_ <= patience);
    return fresh;
}

void Latch::look() {
    const bool was_down = down();
    if (std::exchange(waiting_, false))
        age_ = 0;
    else
        age_ = held_ && was_down ? age_ + 1 : -1;
    released_ = was_down && !down();
}

} // namespace molt::rgss
