#include "hosts/terminal/controls.h"

#include "hosts/function_keys.h"

#include <SDL3/SDL_scancode.h>
#include <algorithm>

namespace molt::terminal {
namespace {

/// Keyboards repeat at such intervals. What is slower was tapped, and what is faster was pasted.
constexpr double fastest_repeat = 0.012, slowest_repeat = 0.1;
constexpr int kitty_reports_releases = 2;

struct Modifier {
    int bit, left, right;
};
constexpr std::array<Modifier, 4> modifiers{{{shift_bit, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
                                             {alt_bit, SDL_SCANCODE_LALT, SDL_SCANCODE_RALT},
                                             {ctrl_bit, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL},
                                             {super_bit, SDL_SCANCODE_LGUI, SDL_SCANCODE_RGUI}}};

} // namespace

void Controls::take(const Report& report, double time, Host::Events& events) {
    pass_time(time, events);
    if (const auto* key = std::get_if<KeyReport>(&report)) {
        if (key->usage != 0) take_key(*key, time, events);
        if (!key->text.empty()) events.input.emplace_back(TextTyped{key->text});
    } else if (const auto* mouse = std::get_if<MouseReport>(&report)) {
        take_mouse(*mouse, events);
    } else if (const auto* keyboard = std::get_if<KeyboardFlags>(&report)) {
        // 0 is the answer before we set any. A second answer says which of them the terminal took.
        releases_come_ = keyboard->flags == 0 || (keyboard->flags & kitty_reports_releases) != 0;
    } else if (std::holds_alternative<FocusLost>(report)) {
        held_.clear();
        for (int control = 0; control < control_count; ++control)
            set(static_cast<Control>(control), false, events);
    }
}

void Controls::pass_time(double now, Host::Events& events) {
    for (std::size_t i = held_.size(); i-- > 0;)
        if (held_[i].timed && now >= held_[i].last_sent + hold_time) release(held_[i].usage, events);
}

void Controls::take_key(const KeyReport& key, double time, Host::Events& events) {
    if (key.action == KeyReport::Action::Release) {
        release(key.usage, events);
        return;
    }
    const bool timed = !(releases_come_ && key.sequence);
    bool repeat = key.action == KeyReport::Action::Repeat;
    if (const auto held = std::ranges::find(held_, key.usage, &Held::usage); held != held_.end()) {
        const double gap = time - held->last_sent;
        // Once a key repeats, a network may bunch the repeats up or space them out.
        const bool in_step = held->repeating || (gap >= fastest_repeat && gap <= slowest_repeat);
        // Only the last key pressed repeats, so up, right, up is three presses however fast it comes.
        repeat = repeat || (timed && in_step && &*held == &held_.back());
        if (repeat) {
            held->last_sent = time;
            held->repeating = true;
            if (timed) held->modifiers = key.modifiers;
        } else {
            release(key.usage, events);
        }
    }
    if (!holds(key.usage)) {
        int implied = key.modifiers;
        for (const Modifier& modifier : modifiers)
            if (holds(modifier.left) || holds(modifier.right) || key.usage == modifier.left ||
                key.usage == modifier.right)
                implied &= ~modifier.bit;
        // This key tells which modifiers are down now, so the A of "Ab" doesn't shift the b.
        for (Held& other : held_) other.modifiers &= key.modifiers;
        held_.push_back({key.usage, implied, time, timed});
    }
    settle_modifiers(events);
    set(key_control(key.usage), true, events);
    if (const auto command = command_of_key(key.usage, repeat)) events.commands.push_back(*command);
}

void Controls::take_mouse(const MouseReport& mouse, Host::Events& events) {
    events.input.emplace_back(MouseMoved{{(static_cast<float>(mouse.column) + 0.5f) * terminal_cell.x,
                                          (static_cast<float>(mouse.row) + 0.5f) * terminal_cell.y}});
    if (mouse.button) set(mouse_control(*mouse.button), mouse.down, events);
    if (mouse.wheel_right != 0 || mouse.wheel_away != 0)
        events.input.emplace_back(
            WheelTurned{{static_cast<float>(mouse.wheel_right), static_cast<float>(mouse.wheel_away)}});
}

void Controls::release(int usage, Host::Events& events) {
    std::erase_if(held_, [&](const Held& held) { return held.usage == usage; });
    set(key_control(usage), false, events);
    settle_modifiers(events);
}

void Controls::settle_modifiers(Host::Events& events) {
    int implied = 0;
    for (const Held& held : held_) implied |= held.modifiers;
    for (const Modifier& modifier : modifiers)
        set(key_control(modifier.left), (implied & modifier.bit) != 0 || holds(modifier.left), events);
}

bool Controls::holds(int usage) const {
    return std::ranges::find(held_, usage, &Held::usage) != held_.end();
}

void Controls::set(Control control, bool down, Host::Events& events) {
    if (down_[control] == down) return;
    down_[control] = down;
    events.input.emplace_back(ControlMoved{control, down ? 1.f : 0.f});
}

} // namespace molt::terminal
