#include "input/controls.h"

#include "core/error.h"

#include <array>
#include <ranges>

namespace molt {
namespace {

/// Names, parted by spaces, of keys with consecutive HID usages.
struct KeyRun {
    int first;
    std::string_view names;
};

constexpr int left_ctrl = 224, right_ctrl = 228;

constexpr std::array<KeyRun, 7> key_runs{{
    {4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"},
    {40, "enter escape backspace tab space minus equals left_bracket right_bracket backslash"},
    {51, "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {70,
     "print_screen scroll_lock pause insert home page_up delete end page_down right left down up num_lock"},
    {84, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter keypad_1 keypad_2 keypad_3 "
         "keypad_4 "
         "keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0 keypad_period"},
    {100, "iso_backslash menu"},
    {left_ctrl, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"},
}};
constexpr std::string_view modifier_names = "ctrl shift alt super";
constexpr std::string_view mouse_names = "left middle right back forward";
constexpr std::string_view pad_names =
    "a b x y back guide start left_stick right_stick left_shoulder right_shoulder up down left right "
    "left_trigger right_trigger left_stick_left left_stick_right left_stick_up left_stick_down "
    "right_stick_left right_stick_right right_stick_up right_stick_down";

void each_word(std::string_view words, const auto& visit) {
    int index = 0;
    for (const auto word : std::views::split(words, ' '))
        visit(std::string(word.begin(), word.end()), index++);
}

} // namespace

std::vector<NamedControls> control_names() {
    std::vector<NamedControls> all;
    for (const KeyRun& run : key_runs)
        each_word(run.names, [&](const std::string& name, int i) {
            all.push_back({name, {key_control(run.first + i)}});
        });
    each_word(modifier_names, [&](const std::string& name, int i) {
        all.push_back({name, {key_control(left_ctrl + i), key_control(right_ctrl + i)}});
    });
    each_word(mouse_names, [&](const std::string& name, int i) {
        all.push_back({"mouse:" + name, {mouse_control(static_cast<MouseButton>(i))}});
    });
    each_word(pad_names, [&](const std::string& name, int i) {
        NamedControls any{"pad:" + name, {}};
        for (int pad = 0; pad < max_pads; ++pad) {
            any.controls.push_back(pad_control(pad, static_cast<PadControl>(i)));
            all.push_back({fmt("pad{}:{}", pad + 1, name), {any.controls.back()}});
        }
        all.push_back(std::move(any));
    });
    return all;
}

} // namespace molt
