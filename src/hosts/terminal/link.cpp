#include "hosts/terminal/link.h"

#include <SDL3/SDL_scancode.h>
#include <poll.h>

#include <cmath>
#include <cstdio>

namespace molt::terminal {
namespace {

constexpr double frame_period = 1.0 / 60, frame_jitter = 0.004;
/// How long the last frame may take to go, in seconds.
constexpr double closing_time = 0.5;
/// SSH buffers megabytes, which on a slow link are many seconds of frames. So we ask for a receipt after so
/// many bytes, and wait while too many are due, unless the terminal seems to have stopped giving them.
constexpr std::size_t bytes_a_receipt = 16384;
constexpr int most_receipts_due = 4;
constexpr double receipt_patience = 5;
/// A bound for a game that has stopped asking.
constexpr std::size_t most_arrivals = 1 << 18;

/// Under kitty's protocol these keys come as sequences, which the kernel doesn't make into signals.
int signal_of(const Report& report) {
    const auto* key = std::get_if<KeyReport>(&report);
    if (!key || key->modifiers != ctrl_bit || key->action != KeyReport::Action::Press) return 0;
    return key->labelled == SDL_SCANCODE_C           ? SIGINT
           : key->labelled == SDL_SCANCODE_Z         ? SIGTSTP
           : key->labelled == SDL_SCANCODE_BACKSLASH ? SIGQUIT
                                                     : 0;
}

} // namespace

Link::Link() {
    if (tty_.in_foreground()) tty_.enter();
    thread_ = std::thread([this] { run(); });
}

Link::~Link() {
    closing_ = true;
    signals_.wake();
    thread_.join();
    std::fflush(stdout);
}

void Link::show(const CellGrid& cells) {
    const std::scoped_lock lock(mutex_);
    if (cells == newest_) return;
    newest_ = cells;
    frame_is_new_ = true;
    signals_.wake();
}

void Link::set_title(std::string_view title) {
    const Description& is = tty_.terminfo().description();
    const std::string sequence = is.title ? title_sequence(title, is.utf8) : "";
    const std::scoped_lock lock(mutex_);
    if (std::exchange(title_, sequence) == sequence) return;
    title_is_new_ = true;
    signals_.wake();
}

std::vector<Link::Arrival> Link::take_arrivals() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(arrivals_, {});
}

bool Link::follow_job_control() {
    if (tty_.left() && suspended_.exchange(false)) Signals::stop(SIGTSTP);
    if (signals_.take(Signals::Event::Quit) || gone_) return false;
    if (!tty_.left() || suspended_) return true;
    if (tty_.in_foreground()) {
        const std::scoped_lock turn(turn_);
        tty_.enter();
        signals_.post(Signals::Event::Continue);
    } else {
        Signals::stop(SIGTTOU); // as any program does that wants the terminal, until `fg`
    }
    return true;
}

void Link::run() {
    std::optional<double> deadline;
    for (std::unique_lock turn(turn_); !gone_; turn.lock()) {
        if (closing_ && !deadline) deadline = now() + closing_time;
        follow_signals();
        std::optional<double> seconds;
        if (tty_.entered()) {
            receive();
            seconds = send();
        }
        const auto within = [&](double time) { seconds = std::min(seconds.value_or(time), time); };
        if (deadline) {
            if ((!seconds && unsent_.empty()) || now() > *deadline) return;
            within(*deadline - now());
        }
        if (const auto patience = parser_.patience()) within(last_read_ + *patience - now());
        turn.unlock();
        if (!gone_) wait(seconds);
    }
}

void Link::wait(std::optional<double> seconds) {
    const auto events = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT);
    std::array<pollfd, 2> watched{
        {{signals_.descriptor(), POLLIN, 0}, {tty_.entered() ? tty_.descriptor() : -1, events, 0}}};
    poll(watched.data(), watched.size(),
         seconds ? static_cast<int>(std::ceil(std::max(*seconds, 0.0) * 1000)) : -1);
    if (watched[0].revents != 0) signals_.settle();
    if ((watched[1].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) gone_ = true;
}

void Link::follow_signals() {
    if (signals_.take(Signals::Event::Suspend)) {
        suspended_ = true;
        tty_.leave();
        unsent_.clear();
        parser_ = {};
    }
    const bool continued = signals_.take(Signals::Event::Continue);
    if (!signals_.take(Signals::Event::Resize) && !continued) return;
    if (continued && tty_.entered()) tty_.renew_modes();
    painter_.forget();
    const std::scoped_lock lock(mutex_);
    frame_is_new_ = true;
    if (!continued) return;
    title_is_new_ = true;
    arrivals_.push_back({FocusLost(), now()}); // the shell got the releases
    arrivals_.push_back({FocusGained(), now()});
}

void Link::receive() {
    std::vector<Report> reports;
    std::array<char, 4096> bytes{};
    pollfd readable{tty_.descriptor(), POLLIN, 0};
    if (poll(&readable, 1, 0) > 0) {
        // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): poll has said that it won't block.
        const ssize_t count = read(tty_.descriptor(), bytes.data(), bytes.size());
        if (count <= 0) {
            if (count == 0 || (errno != EAGAIN && errno != EINTR)) gone_ = true;
            return;
        }
        last_read_ = now();
        parser_.feed({bytes.data(), static_cast<std::size_t>(count)}, reports);
    } else if (const auto patience = parser_.patience(); patience && now() >= last_read_ + *patience) {
        parser_.give_up(reports);
    }
    pass_on(reports);
}

void Link::pass_on(std::vector<Report>& reports) {
    for (Report& report : reports) {
        if (std::holds_alternative<KeyboardFlags>(report)) unsent_ += tty_.use_kitty_keys();
        if (std::holds_alternative<Receipt>(report)) {
            tty_.note_receipt();
            last_answered_ = now();
        } else if (const int signal = signal_of(report)) {
            // To the whole job, as the kernel would.
            kill(tcgetpgrp(tty_.descriptor()) == getpgrp() ? 0 : getpid(), signal);
        } else if (const std::scoped_lock lock(mutex_); arrivals_.size() < most_arrivals) {
            arrivals_.push_back({std::move(report), now()});
        }
    }
}

std::optional<double> Link::send() {
    if (!unsent_.empty()) unsent_.erase(0, tty_.write_some(unsent_));
    if (!unsent_.empty()) return std::nullopt;

    std::unique_lock lock(mutex_);
    if (!frame_is_new_ && !title_is_new_) return std::nullopt;
    const double time = now();
    if (time < next_frame_) return next_frame_ - time;
    if (tty_.receipts_due() < most_receipts_due)
        last_answered_ = time;
    else if (time < last_answered_ + receipt_patience)
        return last_answered_ + receipt_patience - time;
    else
        tty_.forget_receipts();
    if (std::exchange(title_is_new_, false)) unsent_ = title_;
    frame_is_new_ = false;
    const CellGrid frame = newest_;
    lock.unlock();

    unsent_ += painter_.paint(frame);
    next_frame_ = std::max(next_frame_, time - frame_jitter) + frame_period;
    sent_since_asking_ += unsent_.size();
    if (tty_.gives_receipts() && sent_since_asking_ >= bytes_a_receipt) {
        unsent_ += tty_.ask_receipt();
        sent_since_asking_ = 0;
    }
    if (!unsent_.empty()) unsent_.erase(0, tty_.write_some(unsent_));
    return std::nullopt;
}

} // namespace molt::terminal
