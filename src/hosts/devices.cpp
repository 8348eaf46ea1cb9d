#include "hosts/hosts.h"
#include "hosts/subsystem.h"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_gamepad.h>

namespace molt {
namespace {

/// SDL lists every kind of device in the same way.
std::vector<std::string> device_names(SDL_InitFlags part, Uint32* (*list)(int*),
                                      const char* (*name_of)(Uint32)) {
    const Subsystem subsystem(part);
    int count = 0;
    Uint32* ids = list(&count);
    std::vector<std::string> names;
    for (const Uint32 id : std::span(ids, static_cast<std::size_t>(count)))
        if (const char* name = name_of(id)) names.emplace_back(name);
    SDL_free(ids);
    return names;
}

} // namespace

std::vector<std::string> gamepad_names() {
    return device_names(SDL_INIT_GAMEPAD, SDL_GetGamepads, SDL_GetGamepadNameForID);
}

std::vector<std::string> audio_device_names() {
    return device_names(SDL_INIT_AUDIO, SDL_GetAudioPlaybackDevices, SDL_GetAudioDeviceName);
}

} // namespace molt
