#pragma once

#include <cstdint>
#include <string_view>

namespace molt {
class Input;
}

namespace molt::rgss {

/// One button, as a game sees it that looks when it likes. A press waits for the next look while the button
/// is down, and for a moment longer: no tap falls between two looks, and none outlasts a fade.
class Latch {
public:
    /// In each frame. `name` is a control's or an action's. Returns whether it has been pressed anew.
    bool watch(const Input& input, std::string_view name);
    /// It counts as up until it is next pressed.
    void forget() {
        waiting_ = false;
        age_ = -1;
    }
    void look();

    // As the last look found it.
    [[nodiscard]] bool down() const { return age_ >= 0; }
    [[nodiscard]] bool pressed() const { return age_ == 0; }
    [[nodiscard]] bool released() const { return released_; }
    /// How many looks ago it was pressed; -1 if it is up.
    [[nodiscard]] std::int64_t age() const { return age_; }

private:
    std::int64_t age_ = -1;
    bool released_ = false;
    bool held_ = false, waiting_ = false; ///< As the last frame left it.
    int frames_up_ = 0;
};

} // namespace molt::rgss
