#include "hosts/terminal/tty.h"

#include "core/error.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace molt::terminal {
namespace {

constexpr Size usual_size{80, 24}, largest_size{1000, 500};
/// In milliseconds: how long a terminal may take nothing, or owe an answer, before we go on without it.
constexpr int stall_limit = 1000, first_answer_limit = 250;

constexpr std::string_view ask_attributes = "\33[c", ask_kitty_flags = "\33[?u";
/// All five of its flags: releases, modifiers as keys, the key's place and its text. Then, which it took.
constexpr std::string_view push_kitty_flags = "\33[>31u\33[?u", pop_kitty_flags = "\33[<u";

std::atomic<bool> claimed = false;

bool wait_for(int descriptor, short event, int milliseconds) {
    pollfd wanted{descriptor, event, 0};
    int ready = 0;
    while ((ready = poll(&wanted, 1, milliseconds)) < 0 && errno == EINTR) {
    }
    return ready > 0 && wanted.revents == event;
}

/// Waits for another thread. Not for ever, since a signal may have interrupted the very call waited for.
void wait_while(const auto& busy, int milliseconds) {
    while (busy() && milliseconds-- > 0) poll(nullptr, 0, 1);
}

} // namespace

Descriptor open_terminal() {
    const int stream = isatty(STDIN_FILENO) ? STDIN_FILENO : STDOUT_FILENO;
    if (!isatty(stream))
        fail("there is no terminal to play in: neither stdin nor stdout is one; ssh needs -t, and --headless "
             "runs without one");
    // After `su` the device is somebody else's, and only /dev/tty opens.
    for (const char* path : std::array<const char*, 2>{ttyname(stream), "/dev/tty"})
        if (Descriptor device(path ? open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC) : -1); device)
            return device;
    return Descriptor(fcntl(stream, F_DUPFD_CLOEXEC, 3));
}

Size size_of(int terminal) {
    winsize size{};
    if (ioctl(terminal, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return usual_size;
    return {std::min<int>(size.ws_col, largest_size.width), std::min<int>(size.ws_row, largest_size.height)};
}

Tty::Claim::Claim() {
    if (claimed.exchange(true))
        fail("another engine in this process has the terminal; end that one first, or use another host");
}

Tty::Claim::~Claim() {
    claimed = false;
}

Tty::Tty() {
    const Description& is = terminfo_.description();
    entering_ = is.enter;
    leaving_ = is.leave;
    const auto mode = [&](bool has, std::string_view on, std::string_view off) {
        if (!has) return;
        entering_ += on;
        leaving_.insert(0, off);
    };
    mode(is.title, "\33[22;2t", "\33[23;2t");
    mode(is.ansi, "\33[?7l", "\33[?7h"); // no wrapping
    // Buttons, drags, all motion, their SGR form, and focus.
    mode(is.mouse, "\33[?1000h\33[?1002h\33[?1003h\33[?1006h\33[?1004h",
         "\33[?1004l\33[?1006l\33[?1003l\33[?1002l\33[?1000l");
    mode(is.ansi, ask_kitty_flags, "");
}

Tty::~Tty() {
    leave();
}

bool Tty::in_foreground() const {
    const pid_t group = tcgetpgrp(descriptor());
    return group <= 0 || group == getpgrp();
}

void Tty::enter() {
    if (!left()) return;
    tcgetattr(descriptor(), &found_);
    output_.hold();
    since_entered_ = {};
    forget_receipts();
    state_ = State::Entered;
    renew_modes();
    write_all(entering_);
    if (terminfo_.description().ansi) write_all(ask_receipt());
}

void Tty::renew_modes() const {
    termios modes = found_;
    modes.c_iflag &= ~static_cast<tcflag_t>(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ECHONL | IEXTEN);
    modes.c_lflag |= ISIG | NOFLSH;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(descriptor(), TCSANOW, &modes);
}

void Tty::leave() {
    if (State expected = State::Entered; !state_.compare_exchange_strong(expected, State::Leaving)) {
        wait_while([&] { return !left(); }, 3 * stall_limit);
        return;
    }
    wait_while([&] { return writing_.load(); }, 100);
    // A shell may have taken the terminal back already, and touching it would then stop us halfway.
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTTOU);
    sigaddset(&stops, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    if (kitty_keys_.exchange(false)) write_all(pop_kitty_flags);
    write_all(leaving_);
    if (in_foreground()) discard_input();
    // A shell that has it back may have set modes of its own, which then lack our NOFLSH.
    if (termios modes{};
        in_foreground() || (tcgetattr(descriptor(), &modes) == 0 && (modes.c_lflag & NOFLSH) != 0))
        tcsetattr(descriptor(), TCSANOW, &found_);
    output_.release();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    state_ = State::Left;
}

/// Answers, releases and mouse reports that are still on their way would be typed into the shell.
void Tty::discard_input() {
    if (gives_receipts_) write_all(ask_receipt());
    const Stopwatch waited;
    const auto time_left = [&] {
        return gives_receipts_
                   ? stall_limit - static_cast<int>(waited.seconds() * 1000)
                   : first_answer_limit - static_cast<int>(std::min(since_entered_.seconds(), 1.0) * 1000);
    };
    bool in_answer = false;
    char byte = 0;
    while (receipts_due_ > 0 && time_left() > 0 && wait_for(descriptor(), POLLIN, std::max(time_left(), 0)) &&
           read(descriptor(), &byte, 1) == 1) {
        if (in_answer && byte == 'c') --receipts_due_;
        in_answer = byte == '?' || (in_answer && byte >= '0' && byte <= ';');
    }
    if (!gives_receipts_ || receipts_due_ > 0) tcflush(descriptor(), TCIFLUSH);
}

void Tty::write_all(std::string_view bytes) const {
    for (bool flushed = false; !bytes.empty();) {
        const ssize_t written = write(descriptor(), bytes.data(), bytes.size());
        if (written > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EAGAIN && errno != EINTR) {
            return;
        } else if (!wait_for(descriptor(), POLLOUT, stall_limit)) {
            if (std::exchange(flushed, true)) return;
            tcflush(descriptor(), TCOFLUSH); // these bytes matter more than the frames in their way
        }
    }
}

std::size_t Tty::write_some(std::string_view bytes) {
    writing_ = true;
    const ssize_t written = entered() ? write(descriptor(), bytes.data(), bytes.size()) : 0;
    writing_ = false;
    return static_cast<std::size_t>(std::max<ssize_t>(written, 0));
}

std::string_view Tty::use_kitty_keys() {
    return kitty_keys_.exchange(true) ? "" : push_kitty_flags;
}

std::string_view Tty::ask_receipt() {
    ++receipts_due_;
    return ask_attributes;
}

void Tty::note_receipt() {
    gives_receipts_ = true;
    if (receipts_due_ > 0) --receipts_due_;
}

void Tty::forget_receipts() {
    gives_receipts_ = false;
    receipts_due_ = 0;
}

} // namespace molt::terminal
