#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace molt::lua {

/// Notices a call into a script that runs for too long. A standing count hook would nearly double the
/// script's time, so nothing is checked in the script's thread until a call is overdue.
class Watchdog {
public:
    class Client {
    public:
        virtual ~Client() = default;
        /// Runs in a signal handler on the script's thread, again and again while the call is overdue.
        virtual void interrupt() = 0;
        /// Runs the same way if the call outlasts that, being stuck in C. It must end the process.
        virtual void give_up() = 0;
    };

    explicit Watchdog(Client& client);
    ~Watchdog();

    void set_limit(double seconds) { limit_ = seconds; }
    [[nodiscard]] double limit() const { return limit_; }

    /// Bracket the outermost call, on the thread that makes it.
    void begin_call();
    void end_call();

    /// Where there are no threads, nothing notices unless the script calls `patrol` after every so many
    /// instructions. Elsewhere this is 0.
    static const int patrol_interval;
    void patrol();

    [[nodiscard]] bool overdue() const { return overdue_call_ == call_; }

private:
    void watch();
    void alert();
    static void on_signal(int);

    Client& client_;
    std::atomic<double> limit_ = 5;
    std::atomic<std::uint64_t> call_ = 2; ///< Odd during a call.
    std::atomic<std::uint64_t> overdue_call_ = 0, hopeless_call_ = 0;
    std::atomic<std::thread::native_handle_type> caller_;
    Watchdog* outer_ = nullptr;           ///< That of another engine, whose script is calling this one's.
    [[maybe_unused]] double started_ = 0; ///< When the call began, for `patrol`.
    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace molt::lua
