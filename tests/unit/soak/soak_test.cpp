// A long session of play and edits, after which the engine must hold no more than it did early on.
// MOLT_SOAK_FRAMES=200000 makes it a whole day's edits, and prints each gauge's course.

#include "core/error.h"
#include "gauges.h"
#include "session.h"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <span>

namespace {

using Samples = std::vector<std::vector<Gauge>>;

std::int64_t least(std::span<const std::vector<Gauge>> samples, std::size_t gauge) {
    return std::ranges::min(samples, {}, [&](const auto& sample) { return sample[gauge].value; })[gauge]
        .value;
}

void print(const Samples& samples) {
    constexpr std::size_t columns = 5;
    std::cout << molt::fmt("{:<18}", "after reload");
    const auto at = [&](std::size_t column) {
        return std::max<std::size_t>(samples.size() * column / columns, 1);
    };
    for (std::size_t column = 0; column <= columns; ++column)
        std::cout << molt::fmt("{:>12}", at(column) * Session::rounds_in_cycle);
    for (std::size_t gauge = 0; gauge < samples.front().size(); ++gauge) {
        std::cout << molt::fmt("\n{:<18}", samples.front()[gauge].name);
        for (std::size_t column = 0; column <= columns; ++column)
            std::cout << molt::fmt("{:>12}", samples[at(column) - 1][gauge].value);
    }
    std::cout << "\n";
}

} // namespace

TEST_CASE("memory and every count stay flat through reloads and scene changes") {
    const char* asked = std::getenv("MOLT_SOAK_FRAMES");
    const int frames_in_round = asked ? 100 : 16;
    const int cycles = std::max(asked ? std::stoi(asked) / frames_in_round / Session::rounds_in_cycle : 0, 5);

    Session session(frames_in_round);
    const Past past_before = measure_past(session.engine());
    Samples samples;
    for (int cycle = 0; cycle < cycles; ++cycle) {
        for (int round = 0; round < Session::rounds_in_cycle; ++round) session.play_round();
        samples.push_back(read_gauges(session.engine()));
    }

    const Past past = measure_past(session.engine());
    const std::int64_t reloads = session.reloads, frames = reloads * frames_in_round;
    std::cout << molt::fmt("{} frames, {} reloads, {} broken saves and {} scene changes\n", frames,
                           session.reloads, session.broken_saves, session.scene_changes);
    print(samples);
    std::cout << molt::fmt(
        "Kept for rewinding, and not counted above: {} bytes of journal, and {} of files\n", past.journal,
        past.files);

    // The first fifth fills caches. A leak raises a gauge's floor, which its ups and downs don't.
    const std::size_t fifth = samples.size() / 5;
    const auto early = std::span(samples).subspan(fifth, fifth), late = std::span(samples).last(fifth);
    for (std::size_t gauge = 0; gauge < samples.front().size(); ++gauge) {
        INFO(samples.front()[gauge].name);
        CHECK(least(late, gauge) <= least(early, gauge) + samples.front()[gauge].noise);
    }
    CHECK(past.journal - past_before.journal <= 32 * frames);
    CHECK(past.files - past_before.files <= session.bytes_saved + 256 * (reloads + session.broken_saves));
}
