#include "core/jobs.h"

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <semaphore>
#include <vector>

using namespace molt;

TEST_CASE("each job that is waited for runs once, with threads or without") {
    Jobs jobs(GENERATE(0, 1, 3));
    std::vector<int> runs(200);
    std::vector<Jobs::Ticket> tickets;
    tickets.reserve(runs.size());
    for (int& count : runs) tickets.push_back(jobs.add([&count] { ++count; }));
    for (int round = 0; round < 2; ++round)
        for (const Jobs::Ticket& ticket : tickets) jobs.finish(ticket);
    CHECK(runs == std::vector<int>(200, 1));
}

TEST_CASE("a job whose ticket goes before it starts never runs") {
    std::binary_semaphore started(0), may_end(0), last_ran(0);
    std::atomic<bool> ran = false;
    Jobs jobs(1);
    const Jobs::Ticket first = jobs.add([&] {
        started.release();
        may_end.acquire();
    });
    started.acquire();
    CHECK(!jobs.ready(first));
    (void)jobs.add([&] { ran = true; });
    const Jobs::Ticket last = jobs.add([&] { last_ran.release(); });
    may_end.release();
    last_ran.acquire();
    CHECK(jobs.ready(first));
    CHECK(!ran);
}
