#include "core/jobs.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace molt {

struct Jobs::Job {
    std::function<void()> work;
    bool started = false, done = false;
};

struct Jobs::Shared {
    std::size_t most_threads = 0;
    std::mutex mutex;
    std::condition_variable added, finished;
    std::deque<std::weak_ptr<Job>> queue;
    bool closing = false;
    std::vector<std::thread> threads;

    void run(Job& job, std::unique_lock<std::mutex>& lock) {
        job.started = true;
        lock.unlock();
        job.work();
        job.work = {};
        lock.lock();
        job.done = true;
        finished.notify_all();
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (true) {
            added.wait(lock, [&] { return closing || !queue.empty(); });
            if (closing) return;
            const Ticket job = queue.front().lock();
            queue.pop_front();
            if (job && !job->started) run(*job, lock);
        }
    }
};

int Jobs::usual_threads() {
    constexpr int most = 4;
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, most);
}

Jobs::Jobs(int threads) : shared_(std::make_unique<Shared>()) {
    shared_->most_threads = static_cast<std::size_t>(threads);
}

Jobs::~Jobs() {
    {
        const std::scoped_lock lock(shared_->mutex);
        shared_->closing = true;
    }
    shared_->added.notify_all();
    for (std::thread& thread : shared_->threads) thread.join();
}

Jobs::Ticket Jobs::add(std::function<void()> work) {
    auto job = std::make_shared<Job>(std::move(work));
    if (shared_->most_threads == 0) return job;
    const std::scoped_lock lock(shared_->mutex);
    shared_->queue.push_back(job);
    if (shared_->threads.size() < std::min(shared_->most_threads, shared_->queue.size()))
        shared_->threads.emplace_back([&shared = *shared_] { shared.serve(); });
    shared_->added.notify_one();
    return job;
}

bool Jobs::ready(const Ticket& ticket) const {
    const std::scoped_lock lock(shared_->mutex);
    return ticket->done || shared_->most_threads == 0;
}

void Jobs::finish(const Ticket& ticket) {
    std::unique_lock lock(shared_->mutex);
    if (!ticket->started) shared_->run(*ticket, lock);
    shared_->finished.wait(lock, [&] { return ticket->done; });
}

} // namespace molt
