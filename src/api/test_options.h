#pragma once

#include "core/api.h"

#include <optional>
#include <string>

namespace molt::api {

/// The `t` of a test. An engine runs at most one test, so there is nothing in it.
struct Test {};

struct TestOptions {
    std::optional<std::function<void(Ref<Test>)>> before;
    std::int64_t seed = 0;
    std::vector<std::string> args;
    std::optional<int> width, height;
    float pixel_ratio = 1;
    std::int64_t frame_limit = 18'000;
};

struct ScreenOptions {
    int tolerance = 2;
    double outliers = 0;
};

template <>
struct Record<TestOptions> {
    static constexpr std::string_view name = "TestOptions", doc = "How a test's game is started.";
    static void fields(auto&& field) {
        field("before", &TestOptions::before,
              "Plays an earlier run of the game, whose saves the test then starts with.");
        field("seed", &TestOptions::seed, "Seeds `math.random`; 0.");
        field("args", &TestOptions::args, "Its `molt.args`.");
        field("width", &TestOptions::width, "The window's, in points; by default the game's.");
        field("height", &TestOptions::height, "Likewise.");
        field("pixel_ratio", &TestOptions::pixel_ratio,
              "Pixels a point, from 0.1 to 16; 1. Less makes smaller goldens and quicker frames.");
        field("frame_limit", &TestOptions::frame_limit,
              "The frames that the test may run before it counts as stuck; 18000.");
    }
};

template <>
struct Record<ScreenOptions> {
    static constexpr std::string_view name = "ScreenOptions", doc = "How near to its golden a frame must be.";
    static void fields(auto&& field) {
        field("tolerance", &ScreenOptions::tolerance, "How far a channel may be off, in levels of 255; 2.");
        field("outliers", &ScreenOptions::outliers,
              "The share of the pixels, from 0 to 1, that may be off by more; 0.");
    }
};

} // namespace molt::api
