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

} // namespace

Watchdog::Watchdog(Client& client) : client_(client) {
#ifndef _WIN32
    // Lua allows lua_sethook from a signal handler, but not from another thread.
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGURG, &action, nullptr);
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
