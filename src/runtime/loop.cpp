#include "runtime/loop.h"

#include "core/stopwatch.h"
#include "runtime/engine.h"

#include <thread>

namespace molt {

void run_until_done(Engine& engine) {
    const Stopwatch clock;
    double last = 0, deadline = 0;
    for (double now = 0; engine.frame(now - last);) {
        last = now;
        // Where presenting waits for the display, this finds no time left to sleep.
        now = clock.seconds();
        deadline = std::max(deadline + engine.frame_period(), now);
        if (deadline > now) std::this_thread::sleep_for(std::chrono::duration<double>(deadline - now));
        now = clock.seconds();
    }
}

} // namespace molt
