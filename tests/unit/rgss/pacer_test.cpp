#include "rgss/scene/pacer.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

using Catch::Approx;
using molt::rgss::Pacer;

namespace {

constexpr double period = 1.0 / 60;

/// A game with a clock of its own.
struct Game {
    Pacer pacer;
    double now = 0;

    /// Returns how many of the frames were drawn.
    int play(int frames, double script_time, double drawing_time) {
        int drawn = 0;
        for (; frames > 0; --frames) {
            now += script_time;
            const Pacer::Turn turn = pacer.next(now, period);
            now += turn.wait + (turn.drawn ? drawing_time : 0);
            drawn += turn.drawn ? 1 : 0;
        }
        return drawn;
    }
};

} // namespace

TEST_CASE("a quick game draws every frame, at its rate") {
    Game game;
    CHECK(game.play(600, 0.002, 0.005) == 600);
    CHECK(game.now == Approx(10).margin(period));
}

TEST_CASE("slow drawing is skipped, and the game keeps its speed") {
    Game game;
    CHECK(game.play(600, 0, 2 * period) == Approx(300).margin(2));
    CHECK(game.now == Approx(10).margin(3 * period));
}

TEST_CASE("a game that can't keep up still draws one frame in five") {
    Game game;
    CHECK(game.play(600, 1.2 * period, 0) >= 120);
}

TEST_CASE("a short stall is made up, unless it is forgiven") {
    Game game;
    game.play(10, 0, 0);
    game.now += 0.1;
    SECTION("made up") {
        CHECK(game.play(10, 0, 0) < 10);
        CHECK(game.now == Approx(19 * period));
    }
    SECTION("forgiven") {
        game.pacer.forgive(game.now, period);
        CHECK(game.play(10, 0, 0) == 10);
    }
}

TEST_CASE("a long stall is not made up") {
    Game game;
    game.play(10, 0, 0);
    game.now = 5;
    CHECK(game.play(61, 0, 0) == 61);
    CHECK(game.now == Approx(6));
}
