// A page has no threads, so every job runs when it is waited for.

#include "core/jobs.h"

#include <utility>

namespace molt {

struct Jobs::Job {
    std::function<void()> work;
};

struct Jobs::Shared {};

int Jobs::usual_threads() {
    return 0;
}

Jobs::Jobs(int /*threads*/) {}
Jobs::~Jobs() = default;

Jobs::Ticket Jobs::add(std::function<void()> work) {
    return std::make_shared<Job>(std::move(work));
}

bool Jobs::ready(const Ticket& /*ticket*/) const {
    return true;
}

void Jobs::finish(const Ticket& ticket) {
    if (const std::function<void()> work = std::exchange(ticket->work, nullptr)) work();
}

} // namespace molt
