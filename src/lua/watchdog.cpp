#include "lua/watchdog.h"

#include <csignal>
#include <ctime>
#include <utility>

namespace molt::lua {
namespace {

constexpr std::chrono::milliseconds tick(100);
constexpr double tick_seconds = std::chrono::duration<double>(tick).count();

/// How long past the limit a call may stay inside one C function.
constexpr double grace_seconds = 10;

/// The watchdog of the call that this thread is in. A signal handler has no other way to find it.
thread_local Watchdog* on_duty = nullptr;

#ifndef _WIN32
/// What a program that embeds Molt did with SIGURG, and goes on doing with those that aren't a watchdog's.
struct sigaction displaced{};

void pass_on(int signal, siginfo_t* info, void* context) {
    if (displaced.sa_handler == SIG_DFL || displaced.sa_handler == SIG_IGN) return;
    if (displaced.sa_flags & SA_SIGINFO)
        displaced.sa_sigaction(signal, info, context);
    else
        displaced.sa_handler(signal);
}
#endif

} // namespace

const int Watchdog::patrol_interval = 0;

Watchdog::Watchdog(Client& client) : client_(client) {
#ifndef _WIN32
    // Lua allows lua_sethook from a signal handler, but not from another thread.
    struct sigaction action{};
    action.sa_sigaction = [](int signal, siginfo_t* info, void* context) {
        if (on_duty && on_duty->overdue())
            on_signal(signal);
        else
            pass_on(signal, info, context);
    };
    action.sa_flags = SA_RESTART | SA_SIGINFO | SA_ONSTACK;
    struct sigaction before{};
    sigaction(SIGURG, &action, &before);
    if (before.sa_sigaction != action.sa_sigaction) displaced = before;
#endif
    thread_ = std::thread([this] { watch(); });
}

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Watchdog::begin_call() {
#ifndef _WIN32
    caller_ = pthread_self();
#endif
    outer_ = std::exchange(on_duty, this);
    ++call_;
}

void Watchdog::end_call() {
    ++call_;
    on_duty = outer_;
}

void Watchdog::patrol() {}

void Watchdog::on_signal(int) {
    if (on_duty) on_duty->alert();
}

void Watchdog::alert() {
    if (hopeless_call_ == call_) client_.give_up();
    if (overdue()) client_.interrupt();
}

void Watchdog::watch() {
    std::uint64_t watched = 0;
    double busy = 0;
    std::clock_t last_cpu = std::clock();
    for (std::unique_lock lock(mutex_); !wake_.wait_for(lock, tick, [&] { return stopping_; });) {
        // A process that is suspended, or waiting on a pipe, isn't stuck.
        const std::clock_t cpu = std::clock();
        const bool working =
            static_cast<double>(cpu - std::exchange(last_cpu, cpu)) / CLOCKS_PER_SEC > tick_seconds / 20;
        const std::uint64_t call = call_;
        if (std::exchange(watched, call) != call || call % 2 == 0) {
            busy = 0;
            continue;
        }
        if (working) busy += tick_seconds;
        if (busy < limit_) continue;
        overdue_call_ = watched;
        if (busy > limit_ + grace_seconds) hopeless_call_ = watched;
#ifdef _WIN32
        alert();
#else
        pthread_kill(caller_, SIGURG);
#endif
    }
}

} // namespace molt::lua
