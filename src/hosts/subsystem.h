#pragma once

#include <SDL3/SDL_init.h>

namespace molt {

/// Keeps a part of SDL running. SDL counts its users, so several hosts can each have one.
class Subsystem {
public:
    explicit Subsystem(SDL_InitFlags flags) : flags_(SDL_InitSubSystem(flags) ? flags : 0) {}
    ~Subsystem() { SDL_QuitSubSystem(flags_); }
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;

    [[nodiscard]] bool started() const { return flags_ != 0; }

private:
    SDL_InitFlags flags_;
};

} // namespace molt
