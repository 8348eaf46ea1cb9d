#pragma once

#include "input/input.h"

namespace molt {

/// What the player's devices are doing, whether or not the game is listening. A game that starts to listen
/// again is told only how things stand, so what was tapped or typed meanwhile doesn't reach it.
class Player {
public:
    void hear(InputEvent event, Input& input);
    void stop_listening() { listening_ = false; }
    /// Does nothing if the game is listening. Unless `let_go`, what only the game thinks is held stays so.
    void start_listening(Input& input, bool let_go);

private:
    std::array<float, control_count> values_{};
    std::array<std::optional<std::string>, max_pads> pads_;
    std::optional<Vec2> mouse_;
    bool listening_ = true;
};

} // namespace molt
