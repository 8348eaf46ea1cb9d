#pragma once

#include "hosts/terminal/tty.h"

#include <csignal>

namespace molt::terminal {

/// While it lives, every way for the process to end or stop gives the terminal back first.
/// There is one at most, as there is one `Tty`.
class Signals {
public:
    enum class Event { Quit, Suspend, Continue, Resize };

    explicit Signals(Tty& tty);
    ~Signals();
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;

    /// Whether it has happened since the last call.
    [[nodiscard]] bool take(Event event);
    void post(Event event);

    /// Readable after an event or a `wake`, until `settle`.
    [[nodiscard]] int descriptor() const { return reader_.get(); }
    void wake() const;
    void settle() const;

    /// Stops the process as `signal` does by default, and returns when it is continued.
    static void stop(int signal);

private:
    static void on_event(int signal);
    static void on_fatal(int signal, siginfo_t* info, void*);
    static void on_exit();

    Tty& tty_;
    Descriptor reader_, writer_;
    std::array<std::atomic<bool>, 4> happened_{};
    std::vector<std::pair<int, struct sigaction>> before_;
    std::atomic<double> quit_asked_ = -1;
    Stopwatch clock_;
};

} // namespace molt::terminal
