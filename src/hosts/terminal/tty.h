#pragma once

#include "core/geometry.h"
#include "core/stopwatch.h"
#include "hosts/terminal/held_output.h"
#include "hosts/terminal/terminfo.h"

#include <termios.h>

#include <atomic>

namespace molt::terminal {

/// The terminal that stdin or stdout is, opened afresh so that it can be non-blocking for us alone.
/// Throws if neither is one.
[[nodiscard]] Descriptor open_terminal();
[[nodiscard]] Size size_of(int terminal);

/// The process's terminal: takes it over, and gives it back as it was.
class Tty {
public:
    /// Throws if there is none that can show a game, or if another `Tty` has it.
    Tty();
    ~Tty();
    Tty(const Tty&) = delete;
    Tty& operator=(const Tty&) = delete;

    [[nodiscard]] int descriptor() const { return device_.get(); }
    [[nodiscard]] const Terminfo& terminfo() const { return terminfo_; }
    [[nodiscard]] bool entered() const { return state_ == State::Entered; }
    [[nodiscard]] bool left() const { return state_ == State::Left; }
    /// False while a shell has the terminal and we are one of its background jobs.
    [[nodiscard]] bool in_foreground() const;

    void enter();
    /// Any thread may call it, at any time, and so may a signal handler.
    void leave();
    /// After a stop that we weren't told of, during which a shell set its own modes.
    void renew_modes() const;

    /// Writes what fits without waiting, and returns how much. Nothing once the terminal has been left.
    std::size_t write_some(std::string_view bytes);

    /// The bytes that turn on kitty's keyboard protocol, if they haven't been given. `leave` undoes them.
    [[nodiscard]] std::string_view use_kitty_keys();
    /// The bytes that ask for a `Receipt`.
    [[nodiscard]] std::string_view ask_receipt();
    void note_receipt();
    /// Stops expecting any, until one comes.
    void forget_receipts();
    [[nodiscard]] bool gives_receipts() const { return gives_receipts_; }
    [[nodiscard]] int receipts_due() const { return receipts_due_; }

private:
    enum class State { Left, Entered, Leaving };

    struct Claim {
        Claim();
        ~Claim();
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;
    };

    void write_all(std::string_view bytes) const;
    void discard_input();

    Claim claim_;
    Descriptor device_ = open_terminal();
    Terminfo terminfo_{device_.get()};
    HeldOutput output_{device_.get()};
    std::string entering_, leaving_;
    termios found_{};
    Stopwatch since_entered_;
    std::atomic<State> state_ = State::Left;
    std::atomic<bool> writing_ = false, kitty_keys_ = false, gives_receipts_ = false;
    std::atomic<int> receipts_due_ = 0;
};

} // namespace molt::terminal
