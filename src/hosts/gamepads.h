#pragma once

#include "hosts/subsystem.h"
#include "input/input.h"

#include <SDL3/SDL_events.h>

namespace molt {

/// Opens gamepads as they are plugged in, gives each the lowest free number, and translates their events.
class Gamepads {
public:
    ~Gamepads();

    /// Opens those that are there already.
    void plug_in_all(std::vector<InputEvent>& out);
    /// Ignores events that aren't a gamepad's.
    void translate(const SDL_Event& event, std::vector<InputEvent>& out);

private:
    /// The number of the pad `id`, or of the first free place for 0; -1 if there is none.
    [[nodiscard]] int number_of(SDL_JoystickID id) const;
    void plug_in(SDL_JoystickID id, std::vector<InputEvent>& out);
    void unplug(SDL_JoystickID id, std::vector<InputEvent>& out);

    Subsystem subsystem_{SDL_INIT_GAMEPAD};
    std::array<SDL_JoystickID, max_pads> ids_{};
};

} // namespace molt
