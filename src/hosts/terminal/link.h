#pragma once

#include "hosts/terminal/painter.h"
#include "hosts/terminal/parser.h"
#include "hosts/terminal/signals.h"

#include <mutex>
#include <thread>

namespace molt::terminal {

/// The thread that talks to the terminal, so that the game never waits for it and each key has its own time.
/// It sends the newest frame whenever the last has gone, and so drops those that a slow link can't carry.
class Link {
public:
    struct Arrival {
        Report report;
        double time = 0;
    };

    Link();
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    [[nodiscard]] Size size() const { return size_of(tty_.descriptor()); }
    /// The clock of arrivals, in seconds.
    [[nodiscard]] double now() const { return clock_.seconds(); }

    void show(const CellGrid& cells);
    void set_title(std::string_view title);
    [[nodiscard]] std::vector<Arrival> take_arrivals();
    /// Stops the process after Ctrl-Z, and takes the terminal when it may. False if the game should end.
    /// The game's thread calls it, since a script's call that was stopped halfway would seem stuck.
    [[nodiscard]] bool follow_job_control();

private:
    void run();
    void follow_signals();
    void receive();
    void pass_on(std::vector<Report>& reports);
    /// Returns the seconds until it should be called again, if a frame has to wait.
    std::optional<double> send();
    void wait(std::optional<double> seconds);

    Tty tty_;
    Signals signals_{tty_};
    Stopwatch clock_;
    std::atomic<bool> closing_ = false, suspended_ = false, gone_ = false;

    std::mutex mutex_; ///< For the next group.
    CellGrid newest_;
    std::string title_;
    bool frame_is_new_ = false, title_is_new_ = false;
    std::vector<Arrival> arrivals_;

    std::mutex turn_; ///< Held by the thread except while it waits. The rest is its own.
    Painter painter_{tty_.terminfo()};
    Parser parser_;
    std::string unsent_;
    std::size_t sent_since_asking_ = 0;
    double last_read_ = 0, last_answered_ = 0, next_frame_ = 0;

    std::thread thread_;
};

} // namespace molt::terminal
