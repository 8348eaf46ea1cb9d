#pragma once

#include "rgss/runtime.h"

#include <atomic>

namespace molt::rgss {

/// What passes between the scripts and whoever started the game, apart from its frames.
class Player final : public Part {
public:
    explicit Player(Runtime& runtime) : runtime_(runtime) {}

    /// Shows a message until it is dismissed. Unset where nobody would see it.
    std::function<void(const std::string& text)> show_message;
    /// Whether the window's close button has been pressed since the last frame. Unset where there is none.
    std::function<bool()> window_closing;
    /// A signal handler sets it, and the game ends with its next frame.
    std::atomic<bool> interrupted = false;

    /// What followed "--" on the command line.
    [[nodiscard]] const std::vector<std::string>& arguments() const;
    /// Ends the game with its next frame, as closing the window does.
    void quit(int code);
    /// Whether the player wants to close a game that has shown no frame since this was last asked.
    [[nodiscard]] bool gave_up_waiting();

private:
    Runtime& runtime_;
    std::int64_t frame_seen_ = -1;
};

} // namespace molt::rgss
