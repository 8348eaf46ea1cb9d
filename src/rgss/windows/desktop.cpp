#include "rgss/windows/desktop.h"

#include "rgss/input/buttons.h"
#include "rgss/scene/graphics.h"
#include "runtime/engine.h"

#include <ranges>

namespace molt::rgss {
namespace {

/// Names, parted by spaces, of the controls that have consecutive codes on a US keyboard.
struct KeyRun {
    std::size_t first;
    std::string_view names;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {0x01, "mouse:left mouse:right"},
    {0x04, "mouse:middle mouse:back mouse:forward"},
    {0x08, "backspace tab"},
    {0x0d, "enter"},
    {0x0d, "keypad_enter"},
    {0x10, "shift ctrl alt pause caps_lock"},
    {0x1b, "escape"},
    {0x20, "space page_up page_down end home left up right down"},
    {0x2c, "print_screen insert delete"},
    {0x30, "0 1 2 3 4 5 6 7 8 9"},
    {0x41, "a b c d e f g h i j k l m n o p q r s t u v w x y z left_super right_super menu"},
    {0x60, "keypad_0 keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9"},
    {0x6a, "keypad_multiply keypad_plus"},
    {0x6d, "keypad_minus keypad_period keypad_divide f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {0x90, "num_lock scroll_lock"},
    {0xa0, "left_shift right_shift left_ctrl right_ctrl left_alt right_alt"},
    {0xba, "semicolon equals comma minus period slash grave"},
    {0xdb, "left_bracket backslash right_bracket apostrophe"},
    {0xe2, "iso_backslash"},
});

void each_key(FunctionRef<void(std::size_t code, std::string_view name)> visit) {
    for (auto [code, names] : key_runs)
        for (const auto word : std::views::split(names, ' ')) visit(code++, {word.begin(), word.end()});
}

} // namespace

Desktop::Desktop(Runtime& runtime) : runtime_(runtime) {
    update();
}

void Desktop::update() {
    looks_in_frame_ = 0;
    const Input& input = runtime_.engine().input();
    for (int& state : keys_) state &= ~Down;
    each_key([&](std::size_t code, std::string_view name) {
        if (!input.down(name)) return;
        keys_[code] |= Down;
        if (input.pressed(name)) keys_[code] = (keys_[code] | Fresh) ^ Toggled;
    });
}

int Desktop::key(int code, bool take_fresh) {
    if (++looks_in_frame_ > most_looks_in_frame) runtime_.frame(false);
    if (code < 0 || code >= key_codes) return 0;
    int& state = keys_[static_cast<std::size_t>(code)];
    return std::exchange(state, take_fresh ? state & ~Fresh : state);
}

Size Desktop::screen_size() const {
    return runtime_.part<Graphics>().size();
}

void Desktop::resize_screen(Size size) {
    runtime_.part<Graphics>().resize(size);
}

std::string Desktop::title() const {
    return runtime_.engine().settings().title;
}

void Desktop::set_title(std::string title) {
    Settings settings = runtime_.engine().settings();
    settings.title = std::move(title);
    runtime_.engine().configure(settings);
}

bool Desktop::fullscreen() const {
    return runtime_.engine().display().fullscreen;
}

void Desktop::set_fullscreen(bool on) {
    runtime_.engine().set_fullscreen(on);
}

} // namespace molt::rgss
