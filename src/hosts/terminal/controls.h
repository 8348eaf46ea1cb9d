#pragma once

#include "hosts/terminal/reports.h"
#include "runtime/host.h"

#include <bitset>

namespace molt::terminal {

/// Turns reports into the presses and releases that a window would give. Times are in seconds.
class Controls {
public:
    /// How long a key stays down after the terminal last sent it, where it sends no releases.
    static constexpr double hold_time = 0.2;

    void take(const Report& report, double time, Host::Events& events);
    /// Lets go of the keys whose time is up.
    void pass_time(double now, Host::Events& events);

private:
    struct Held {
        int usage = 0;
        int modifiers = 0; ///< Those that are down only for this key's sake.
        double last_sent = 0;
        bool timed = true, repeating = false;
    };

    void take_key(const KeyReport& key, double time, Host::Events& events);
    void take_mouse(const MouseReport& mouse, Host::Events& events);
    void release(int usage, Host::Events& events);
    void settle_modifiers(Host::Events& events);
    [[nodiscard]] bool holds(int usage) const;
    void set(Control control, bool down, Host::Events& events);

    std::vector<Held> held_;
    std::bitset<control_count> down_;
    bool releases_come_ = false;
};

} // namespace molt::terminal
