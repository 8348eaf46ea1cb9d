// A page has no second thread and no signals, so the script's own hook looks at the clock.

#include "core/page_import.h"
#include "lua/watchdog.h"

/// A clock that stands still while the engine waits for the page.
MOLT_PAGE_IMPORT(busy_seconds) double page_busy_seconds();

namespace molt::lua {

const int Watchdog::patrol_interval = 1000;

Watchdog::Watchdog(Client& client) : client_(client) {}
Watchdog::~Watchdog() = default;

void Watchdog::begin_call() {
    started_ = -1; // most calls are over before the first patrol, and so never read the clock
    ++call_;
}

void Watchdog::end_call() {
    ++call_;
}

void Watchdog::patrol() {
    if (call_ % 2 == 0) return;
    const double now = page_busy_seconds();
    if (started_ < 0) started_ = now;
    if (now - started_ < limit_) return;
    overdue_call_ = call_.load();
    client_.interrupt();
}

} // namespace molt::lua
