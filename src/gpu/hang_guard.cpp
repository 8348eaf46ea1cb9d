#include "gpu/hang_guard.h"

#include <utility>

namespace molt::gpu {

HangGuard::HangGuard(std::function<void()> give_up)
    : give_up_(std::move(give_up)), thread_([this] { watch(); }) {}

HangGuard::~HangGuard() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void HangGuard::watch() {
    // Counting ticks, not reading a clock, leaves out the time for which the process was suspended.
    constexpr std::chrono::seconds tick(1);
    std::uint64_t watched = 0;
    int seconds = 0;
    for (std::unique_lock lock(mutex_); !wake_.wait_for(lock, tick, [&] { return stopping_; });) {
        const std::uint64_t call = calls_;
        seconds = std::exchange(watched, call) == call && call % 2 == 1 ? seconds + 1 : 0;
        if (seconds > 0 && seconds >= limit_) give_up_();
    }
}

} // namespace molt::gpu
