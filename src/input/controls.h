#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace molt {

/// Anything that is pressed: a key, a mouse button, or a button, trigger or stick direction of one pad.
using Control = std::uint16_t;

enum class MouseButton { Left, Middle, Right, Back, Forward };

/// The face buttons are named by place, as on an Xbox pad: A is the bottom one.
enum class PadControl {
    A,
    B,
    X,
    Y,
    Back,
    Guide,
    Start,
    LeftStick,
    RightStick,
    LeftShoulder,
    RightShoulder,
    Up,
    Down,
    Left,
    Right,
    LeftTrigger,
    RightTrigger,
    LeftStickLeft,
    LeftStickRight,
    LeftStickUp,
    LeftStickDown,
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
};

inline constexpr int key_count = 256, mouse_button_count = 5, pad_control_count = 25, max_pads = 4;
inline constexpr int control_count = key_count + mouse_button_count + max_pads * pad_control_count;

/// `usage` is the key's USB HID usage, which is also its SDL scancode.
constexpr Control key_control(int usage) {
    return static_cast<Control>(usage);
}

constexpr Control mouse_control(MouseButton button) {
    return static_cast<Control>(key_count + static_cast<int>(button));
}

constexpr bool is_mouse_button(Control control) {
    return control >= key_count && control < key_count + mouse_button_count;
}

/// `pad` counts from 0.
constexpr Control pad_control(int pad, PadControl control) {
    return static_cast<Control>(key_count + mouse_button_count + pad * pad_control_count +
                                static_cast<int>(control));
}

/// A name stands for several controls where it covers both shift keys, or every pad.
struct NamedControls {
    std::string name;
    std::vector<Control> controls;
};

[[nodiscard]] std::vector<NamedControls> control_names();

} // namespace molt
