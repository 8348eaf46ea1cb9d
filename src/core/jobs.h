#pragma once

#include <functional>
#include <memory>

namespace molt {

/// Runs work in the background, oldest first. With no threads, a job runs when it is waited for.
/// For one thread to call. A job must not throw, or touch what that thread uses meanwhile.
class Jobs {
public:
    struct Job;
    using Ticket = std::shared_ptr<Job>;

    /// Leaves one core to the game.
    [[nodiscard]] static int usual_threads();

    /// The threads start when there is work for them.
    explicit Jobs(int threads = usual_threads());
    /// Waits for the jobs that have started, and drops the rest.
    ~Jobs();

    /// A job that hasn't started by the time its ticket goes never does.
    [[nodiscard]] Ticket add(std::function<void()> work);
    /// Whether `finish` would return without waiting for another thread.
    [[nodiscard]] bool ready(const Ticket& ticket) const;
    /// Runs the job here, unless it has started, and returns once it is done.
    void finish(const Ticket& ticket);

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

} // namespace molt
