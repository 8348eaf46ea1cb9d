#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace molt::gpu {

/// Notices a call into the driver that never returns. A software rasteriser can't be made to leave a
/// shader's endless loop, so all that can be done is to say so and end the process.
class HangGuard {
public:
    /// `give_up` runs on a thread of the guard's own, and must end the process.
    explicit HangGuard(std::function<void()> give_up);
    ~HangGuard();

    void set_limit(double seconds) { limit_ = seconds; }
    /// Call it just before and just after each call into the driver.
    void toggle() { ++calls_; }

private:
    void watch();

    std::function<void()> give_up_;
    std::atomic<double> limit_ = 0;
    std::atomic<std::uint64_t> calls_ = 0; ///< Odd during a call.
    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace molt::gpu
