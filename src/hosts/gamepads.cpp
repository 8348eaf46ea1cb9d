#include "hosts/gamepads.h"

#include "hosts/dead_zone.h"

#include <memory>

namespace molt {
namespace {

static_assert(static_cast<int>(PadControl::A) == SDL_GAMEPAD_BUTTON_SOUTH &&
                  static_cast<int>(PadControl::Right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
              "PadControl starts with SDL's buttons, in SDL's order");

float travel(int position) {
    return past_dead_zone(static_cast<float>(position) / SDL_JOYSTICK_AXIS_MAX);
}

void translate_axis(int pad, int axis, int position, std::vector<InputEvent>& out) {
    const auto move = [&](PadControl first, int offset, int by) {
        out.emplace_back(ControlMoved{
            pad_control(pad, static_cast<PadControl>(static_cast<int>(first) + offset)), travel(by)});
    };
    if (axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        move(PadControl::LeftTrigger, axis - SDL_GAMEPAD_AXIS_LEFT_TRIGGER, position);
        return;
    }
    move(PadControl::LeftStickLeft, 2 * axis, -position);
    move(PadControl::LeftStickLeft, 2 * axis + 1, position);
}

std::string name_of(SDL_JoystickID id) {
    const char* name = SDL_GetGamepadNameForID(id);
    return name ? name : "Gamepad";
}

} // namespace

Gamepads::~Gamepads() {
    for (const SDL_JoystickID id : ids_)
        if (id != 0) SDL_CloseGamepad(SDL_GetGamepadFromID(id));
}

int Gamepads::number_of(SDL_JoystickID id) const {
    const auto found = std::ranges::find(ids_, id);
    return found == ids_.end() ? -1 : static_cast<int>(found - ids_.begin());
}

void Gamepads::plug_in(SDL_JoystickID id, std::vector<InputEvent>& out) {
    const int pad = number_of(0);
    if (pad < 0 || number_of(id) >= 0 || !SDL_OpenGamepad(id)) return;
    ids_[static_cast<std::size_t>(pad)] = id;
    out.emplace_back(PadChanged{pad, name_of(id)});
}

void Gamepads::unplug(SDL_JoystickID id, std::vector<InputEvent>& out) {
    const int pad = number_of(id);
    if (pad < 0) return;
    SDL_CloseGamepad(SDL_GetGamepadFromID(id));
    ids_[static_cast<std::size_t>(pad)] = 0;
    out.emplace_back(PadChanged{pad, std::nullopt});
    plug_in_all(out); // a pad that found every place taken gets this one
}

void Gamepads::plug_in_all(std::vector<InputEvent>& out) {
    int count = 0;
    const std::unique_ptr<SDL_JoystickID, decltype(&SDL_free)> present(SDL_GetGamepads(&count), SDL_free);
    for (const SDL_JoystickID id : std::span(present.get(), static_cast<std::size_t>(count)))
        plug_in(id, out);
}

void Gamepads::translate(const SDL_Event& event, std::vector<InputEvent>& out) {
    switch (event.type) {
    case SDL_EVENT_GAMEPAD_ADDED: plug_in(event.gdevice.which, out); break;
    case SDL_EVENT_GAMEPAD_REMOVED: unplug(event.gdevice.which, out); break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (const int pad = number_of(event.gbutton.which);
            pad >= 0 && event.gbutton.button <= SDL_GAMEPAD_BUTTON_DPAD_RIGHT)
            out.emplace_back(ControlMoved{pad_control(pad, static_cast<PadControl>(event.gbutton.button)),
                                          event.gbutton.down ? 1.f : 0.f});
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (const int pad = number_of(event.gaxis.which); pad >= 0)
            translate_axis(pad, event.gaxis.axis, event.gaxis.value, out);
        break;
    default: break;
    }
}

} // namespace molt
