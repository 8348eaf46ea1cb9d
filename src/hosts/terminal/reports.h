#pragma once

// What a terminal tells us.

#include "input/controls.h"

#include <optional>
#include <variant>

namespace molt::terminal {

/// Bits, as xterm and kitty number them.
inline constexpr int shift_bit = 1, alt_bit = 2, ctrl_bit = 4, super_bit = 8, modifier_bits = 15;

struct KeyReport {
    enum class Action { Press, Repeat, Release };

    int usage = 0; ///< Of the key on a US keyboard, or 0 for text that no key there types.
    int modifiers = 0;
    std::string text;
    Action action = Action::Press;
    bool sequence = false; ///< It came as a control sequence, as all do under kitty's protocol.
    int labelled = 0; ///< Under that protocol, the usage of the US key with the same label, for shortcuts.

    friend bool operator==(const KeyReport&, const KeyReport&) = default;
};

struct MouseReport {
    int column = 0, row = 0;
    std::optional<MouseButton> button; ///< Which went down or came up.
    bool down = false;
    int wheel_right = 0, wheel_away = 0;

    friend bool operator==(const MouseReport&, const MouseReport&) = default;
};

struct FocusLost {
    friend bool operator==(FocusLost, FocusLost) = default;
};

struct FocusGained {
    friend bool operator==(FocusGained, FocusGained) = default;
};

/// The answer of a terminal that has kitty's keyboard protocol.
struct KeyboardFlags {
    int flags = 0;

    friend bool operator==(KeyboardFlags, KeyboardFlags) = default;
};

/// The answer to a request for its attributes, which shows that it has read all that came before.
struct Receipt {
    friend bool operator==(Receipt, Receipt) = default;
};

using Report = std::variant<KeyReport, MouseReport, FocusLost, FocusGained, KeyboardFlags, Receipt>;

} // namespace molt::terminal
