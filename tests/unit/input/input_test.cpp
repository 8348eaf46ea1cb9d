#include "core/random.h"
#include "input/input.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace molt;
using namespace std::literals;
using Catch::Matchers::ContainsSubstring;

namespace {

// From the USB HID usage tables.
constexpr Control key_a = key_control(4), key_b = key_control(5), space = key_control(44);
constexpr Control left_shift = key_control(225), right_shift = key_control(229);
constexpr Control click = mouse_control(MouseButton::Left);

struct Player : Input {
    void step_with(std::initializer_list<ControlMoved> moves) {
        for (const ControlMoved& move : moves) queue(move);
        step();
    }

    /// "p" for pressed, "d" for down and "r" for released.
    [[nodiscard]] std::string sees(std::string_view name) const {
        return std::string(pressed(name) ? "p" : "") + (down(name) ? "d" : "") + (released(name) ? "r" : "");
    }
};

} // namespace

TEST_CASE_METHOD(Player, "a key changes only at a step, and each edge lasts for one") {
    queue(ControlMoved{space, 1});
    CHECK(sees("space").empty());
    step();
    CHECK(sees("space") == "pd");
    step_with({{space, 1}});
    CHECK(sees("space") == "d");
    step_with({{space, 0}});
    CHECK(sees("space") == "r");
    step();
    CHECK(sees("space").empty());
}

TEST_CASE_METHOD(Player, "a tap within a step counts as down for that step") {
    step_with({{key_a, 1}, {key_a, 0}});
    CHECK(sees("a") == "pdr");
    CHECK(value("a") == 1);
    step();
    CHECK(sees("a").empty());
    CHECK(value("a") == 0);
}

TEST_CASE("however taps fall among the steps, each is seen once and text keeps its order") {
    const std::array controls{key_a, key_b, click, pad_control(2, PadControl::Start)};
    const std::array names{"a"sv, "b"sv, "mouse:left"sv, "pad:start"sv};
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Player player;
        std::array<int, 4> edges{}, presses{}, releases{};
        std::string typed, read;
        const auto step = [&] {
            player.step();
            read += player.text();
            for (std::size_t i = 0; i < names.size(); ++i) {
                presses[i] += player.pressed(names[i]) ? 1 : 0;
                releases[i] += player.released(names[i]) ? 1 : 0;
                REQUIRE(player.down(names[i]) == (presses[i] > releases[i] || player.pressed(names[i])));
            }
        };
        constexpr int events = 60;
        for (int event = 0; event < events; ++event) {
            const std::size_t i = random.up_to(3);
            player.queue(ControlMoved{controls[i], static_cast<float>(++edges[i] % 2)});
            typed += static_cast<char>('a' + random.up_to(25));
            player.queue(TextTyped{typed.substr(typed.size() - 1)});
            if (random.up_to(seed % 20) == 0) step();
        }
        for (int i = 0; i < events; ++i) step();
        REQUIRE(read == typed);
        for (std::size_t i = 0; i < names.size(); ++i) {
            REQUIRE(presses[i] == (edges[i] + 1) / 2);
            REQUIRE(releases[i] == edges[i] / 2);
        }
    }
}

TEST_CASE_METHOD(Player, "a name for several controls is released with the last of them") {
    step_with({{left_shift, 1}, {right_shift, 1}});
    step_with({{left_shift, 0}});
    CHECK(sees("shift") == "d");
    CHECK(sees("left_shift") == "r");
    step_with({{right_shift, 0}});
    CHECK(sees("shift") == "r");
}

TEST_CASE_METHOD(Player, "a click is seen where it was made") {
    queue(MouseMoved{{1, 2}});
    queue(ControlMoved{click, 1});
    queue(MouseMoved{{30, 40}});
    step();
    CHECK(mouse() == Vec2{1, 2});
    step();
    CHECK(mouse() == Vec2{30, 40});
}

TEST_CASE_METHOD(Player, "the wheel adds up within a step") {
    queue(WheelTurned{{0, 1}});
    queue(WheelTurned{{-1, 0.5f}});
    step();
    CHECK(wheel() == Vec2{-1, 1.5f});
    step();
    CHECK(wheel() == Vec2{});
}

TEST_CASE_METHOD(Player, "a stick that rests near the threshold does not chatter") {
    std::string seen;
    for (const float position : {0.45f, 0.55f, 0.45f, 0.55f, 0.35f, 0.45f}) {
        step_with({{pad_control(0, PadControl::LeftStickUp), position}});
        seen += sees("pad:left_stick_up") + ",";
        CHECK(value("pad1:left_stick_up") == position);
    }
    CHECK(seen == ",pd,d,d,r,,");
}

TEST_CASE_METHOD(Player, "an action stands for its latest good binding") {
    bind("jump", std::array{"a"sv});
    bind("jump", std::array{"space"sv, "pad:a"sv});
    CHECK_THROWS_WITH(bind("jump", std::array{"a"sv, "spcae"sv}), ContainsSubstring(R"(mean "space"?)"));
    step_with({{key_a, 1}});
    CHECK(sees("jump").empty());
    step_with({{pad_control(3, PadControl::A), 1}});
    CHECK(sees("jump") == "pd");
}

TEST_CASE_METHOD(Player, "wrong names are explained") {
    bind("jump", {});
    CHECK_THROWS_WITH(down("jmup"), ContainsSubstring(R"(mean "jump"?)"));
    CHECK_THROWS_WITH(down("return"), ContainsSubstring(R"(mean "enter"?)"));
    CHECK_THROWS_WITH(down("A"), ContainsSubstring(R"(mean "a"?)"));
    CHECK_THROWS_WITH(down(""), ContainsSubstring("names are like"));
    CHECK_THROWS_WITH(bind("left", {}), ContainsSubstring("is the name of a key"));
    CHECK_THROWS_WITH(bind("pad:jump", {}), ContainsSubstring("colon"));
}
