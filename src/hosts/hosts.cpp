#include "hosts/hosts.h"

#include <SDL3/SDL_hints.h>

namespace molt {

std::unique_ptr<Host> make_host(HostKind kind, const HostOptions& options, const Settings& settings) {
    if (kind == HostKind::Window) return make_window_host(options, settings);
    if (kind == HostKind::Terminal) return make_terminal_host(options, settings);
    return make_headless_host(options, settings);
}

void leave_signals_alone() {
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
}

} // namespace molt
