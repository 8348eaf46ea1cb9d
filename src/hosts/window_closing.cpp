#include "hosts/window_closing.h"

#include <SDL3/SDL_events.h>

namespace molt {

bool window_closing() {
    SDL_PumpEvents();
    return SDL_HasEvent(SDL_EVENT_WINDOW_CLOSE_REQUESTED) || SDL_HasEvent(SDL_EVENT_QUIT);
}

} // namespace molt
