#include "rgss/player.h"

#include "runtime/engine.h"

namespace molt::rgss {

const std::vector<std::string>& Player::arguments() const {
    return runtime_.engine().options().args;
}

void Player::quit(int code) {
    runtime_.engine().quit(code);
}

bool Player::gave_up_waiting() {
    const std::int64_t frame = runtime_.engine().now().frame;
    return std::exchange(frame_seen_, frame) == frame && window_closing();
}

} // namespace molt::rgss
