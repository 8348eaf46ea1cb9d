#include "core/random.h"
#include "media/pixels.h"
#include "runtime/settings.h"
#include "runtime/step_timer.h"
#include "runtime/viewport.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace molt;

TEST_CASE("any game lies properly in any window") {
    Random random(1);
    const auto side = [&] { return 1 + static_cast<int>(random.up_to(random.up_to(3) == 0 ? 8191 : 900)); };
    for (int i = 0; i < 5000; ++i) {
        const Settings settings{.width = side(),
                                .height = side(),
                                .aspect = static_cast<Aspect>(i % 3),
                                .integer_scale = i % 2 == 0};
        const Vec2 window{static_cast<float>(side()), static_cast<float>(side())};
        const float ratio = static_cast<float>(2 + random.up_to(14)) / 4;
        CAPTURE(i, settings.width, settings.height, window.x, window.y, ratio);
        const Viewport view(settings, window, ratio);
        const PixelRect buffer{0, 0, view.buffer_size.width, view.buffer_size.height}, area = view.area;

        REQUIRE(
            (!buffer.empty() && !area.empty() && std::max(buffer.width, buffer.height) <= max_image_side));
        REQUIRE(std::abs(2 * area.x + area.width - buffer.width) <= 1);
        REQUIRE(std::abs(2 * area.y + area.height - buffer.height) <= 1);
        if (settings.aspect == Aspect::Fill) {
            REQUIRE(intersection(area, buffer) == buffer);
        } else {
            REQUIRE(intersection(area, buffer) == area);
            REQUIRE(view.visible_area() == Rect{0, 0, view.game_size.x, view.game_size.y});
        }
        if (settings.aspect == Aspect::Adaptive) {
            REQUIRE((view.game_size == window && view.points_to_game({7, 9}) == Vec2{7, 9}));
        } else if (!settings.integer_scale) {
            REQUIRE((area.width == buffer.width || area.height == buffer.height));
        } else if (area.width > settings.width) {
            const int scale = area.width / settings.width;
            REQUIRE(Size{area.width, area.height} == Size{settings.width * scale, settings.height * scale});
        }

        // What is drawn at the mouse's place is under the mouse.
        const Rect screen = view.shown().rect();
        const Vec2 pixel =
            view.game_to_pixels().point(view.points_to_game(window * 0.25f)) + Vec2{screen.x, screen.y};
        const Vec2 expected{static_cast<float>(buffer.width) / 4, static_cast<float>(buffer.height) / 4};
        REQUIRE(length(pixel - expected) < 0.01f + static_cast<float>(area.width + area.height) * 1e-7f);
    }
}

TEST_CASE("steps keep to real time on any display, with jitter") {
    const double display = GENERATE(24, 50, 59.94, 60, 75, 144), rate = GENERATE(10, 60, 240);
    CAPTURE(display, rate);
    Random random(2);
    StepTimer timer;
    REQUIRE(timer.advance(0, rate) == 1);
    double seconds = 0;
    for (int frame = 0, steps = 0; frame < 5000; ++frame) {
        const double elapsed = (0.8 + 0.4 * random.unit()) / display;
        seconds += elapsed;
        steps += timer.advance(elapsed, rate);
        REQUIRE(std::abs(steps + timer.alpha() - seconds * rate) < 0.26);
        REQUIRE((timer.alpha() >= 0 && timer.alpha() <= 1));
    }
}

TEST_CASE("a display at the game's rate gets one step in every frame") {
    Random random(3);
    StepTimer timer;
    double last = 0;
    for (int frame = 0; frame < 5000; ++frame) {
        const double now = (frame + (frame == 0 ? 0 : 0.4 * random.unit() - 0.2)) / 60;
        REQUIRE(timer.advance(now - last, 60) == 1);
        last = now;
    }
}

TEST_CASE("on a display at another rate, alpha makes motion even") {
    const double display = GENERATE(50, 72, 75, 90, 144);
    CAPTURE(display);
    StepTimer timer;
    for (int frame = 0, steps = 0; frame < 500; ++frame) {
        steps += timer.advance(1 / display, 60);
        if (frame > 30) REQUIRE(std::abs(steps + timer.alpha() - (1 + frame * 60 / display)) < 1e-6);
    }
}

TEST_CASE("after a stall, catching up is capped and the rest is forgotten") {
    StepTimer timer;
    timer.advance(0, 60);
    CHECK(timer.advance(3600, 60) == 6);
    CHECK(timer.advance(0, 60) == 0);
    CHECK(timer.advance(3600, 1) == 2);
}
