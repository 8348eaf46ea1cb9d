#include "hosts/terminal/signals.h"

#include "core/error.h"
#include "core/last_error.h"

#include <fcntl.h>

#include <cstdlib>

namespace molt::terminal {
namespace {

/// A game that hasn't ended this many seconds after it was asked to is ended by the next request.
constexpr double quit_grace = 2;

/// A handler has no other way to its object.
std::atomic<Signals*> current = nullptr;

bool is_fault(int signal) {
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL;
}

/// So that a handler can run after the stack has overflowed.
void give_handlers_a_stack() {
    static std::array<char, 1 << 16> memory;
    static bool given = false;
    if (stack_t stack{}; !given && sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack.ss_sp = memory.data();
        stack.ss_size = memory.size();
        stack.ss_flags = 0;
        given = sigaltstack(&stack, nullptr) == 0;
    }
}

} // namespace

Signals::Signals(Tty& tty) : tty_(tty) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) != 0) fail("can't take the terminal: {}", last_error());
    reader_ = Descriptor(ends[0]);
    writer_ = Descriptor(ends[1]);

    std::vector<std::pair<int, struct sigaction>> wanted;
    const auto choose = [&](std::initializer_list<int> signals, const struct sigaction& action, bool shared) {
        for (const int signal : signals) {
            struct sigaction found{};
            sigaction(signal, nullptr, &found);
            if (found.sa_handler == SIG_IGN || (!shared && found.sa_handler != SIG_DFL)) continue;
            before_.emplace_back(signal, found);
            wanted.emplace_back(signal, action);
        }
    };
    struct sigaction event{}, fatal{};
    event.sa_handler = on_event;
    event.sa_flags = SA_RESTART;
    fatal.sa_sigaction = on_fatal;
    fatal.sa_flags = SA_SIGINFO | SA_ONSTACK;
    choose({SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH}, event, true);
    choose({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}, fatal, true);
    choose({SIGQUIT, SIGPIPE, SIGTRAP, SIGSYS, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ}, fatal, false);

    current = this;
    give_handlers_a_stack();
    for (const auto& [signal, action] : wanted) sigaction(signal, &action, nullptr);
    [[maybe_unused]] static const int registered = std::atexit(on_exit) + std::at_quick_exit(on_exit);
}

Signals::~Signals() {
    tty_.leave();
    for (const auto& [signal, action] : before_) sigaction(signal, &action, nullptr);
    current = nullptr;
}

bool Signals::take(Event event) {
    return happened_.at(static_cast<std::size_t>(event)).exchange(false);
}

void Signals::post(Event event) {
    happened_[static_cast<std::size_t>(event)] = true;
    wake();
}

void Signals::wake() const {
    std::ignore = write(writer_.get(), "", 1);
}

void Signals::settle() const {
    std::array<char, 256> bytes{};
    std::ignore = read(reader_.get(), bytes.data(), bytes.size());
}

void Signals::stop(int signal) {
    struct sigaction plain{}, ours{};
    plain.sa_handler = SIG_DFL;
    sigaction(signal, &plain, &ours);
    raise(signal);
    sigaction(signal, &ours, nullptr);
}

void Signals::on_event(int signal) {
    Signals* self = current;
    if (!self) return;
    const int error = errno;
    const Event event = signal == SIGTSTP    ? Event::Suspend
                        : signal == SIGCONT  ? Event::Continue
                        : signal == SIGWINCH ? Event::Resize
                                             : Event::Quit;
    if (event == Event::Quit) {
        const double now = self->clock_.seconds();
        if (double first = -1;
            !self->quit_asked_.compare_exchange_strong(first, now) && now > first + quit_grace) {
            self->tty_.leave();
            std::signal(signal, SIG_DFL);
            raise(signal);
        }
    }
    self->post(event);
    errno = error;
}

void Signals::on_fatal(int signal, siginfo_t* info, void*) {
    if (Signals* self = current) {
        self->tty_.leave();
        for (const auto& [number, action] : self->before_)
            if (number == signal) sigaction(signal, &action, nullptr);
    }
    // A real fault happens again on return, with its address, for a debugger or a sanitizer.
    if (!is_fault(signal) || info->si_code <= 0) raise(signal);
}

void Signals::on_exit() {
    if (Signals* self = current) self->tty_.leave();
}

} // namespace molt::terminal
