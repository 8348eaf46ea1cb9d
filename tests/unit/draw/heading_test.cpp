#include "core/random.h"
#include "draw/heading.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;

TEST_CASE("a quick heading is within 2e-7 of the truth, for angles of any size") {
    Random random(1);
    double worst = 0;
    for (int i = 0; i < 200'000; ++i) {
        const auto angle = static_cast<float>((random.unit() - 0.5) * std::pow(10, i % 20 - 3));
        const Vec2 way = quick_heading(angle);
        worst = std::max(
            {worst, std::abs(way.x - std::cos(double{angle})), std::abs(way.y - std::sin(double{angle}))});
    }
    CHECK(worst < 2e-7);
    CHECK(quick_heading(0) == Vec2{1, 0});
    CHECK(quick_heading(std::numbers::pi_v<float> / 2).y == 1);
}
