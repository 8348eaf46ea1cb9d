#pragma once

#include "api/test_input.h"
#include "api/test_options.h"
#include "runtime/engine.h"

namespace molt::api {

template <>
struct Class<Test> {
    static constexpr std::string_view name = "Test",
                                      doc = "Plays a game and checks it, under `molt test`. The next update "
                                            "sees the input, and a check that fails ends the test.";
    static Test* find(Engine&, Handle<Test>) {
        static Test empty;
        return &empty;
    }
};

void declare_test_input(auto& api) {
    api.acts("press(self, name)", "Taps a key, a button or an action: it is down for one update.",
             [](Engine& e, Ref<Test>, std::string_view name) { tap(e.input(), name); });
    api.acts(
        "hold(self, name, value)",
        "Holds it down until `release`. With a `value` from 0 to 1, moves a stick or a trigger that far.",
        [](Engine& e, Ref<Test>, std::string_view name, std::optional<float> value) {
            hold(e.input(), name, value);
        });
    api.acts("release(self, name)", "Lets go of it.",
             [](Engine& e, Ref<Test>, std::string_view name) { release(e.input(), name); });
    api.acts("move_mouse(self, x, y)", "Puts the mouse there, in game units.",
             [](Engine& e, Ref<Test>, float x, float y) { e.input().queue(MouseMoved{{x, y}}); });
    api.acts("click(self, x, y)", "Puts the mouse there, and taps its left button.",
             [](Engine& e, Ref<Test>, float x, float y) {
                 e.input().queue(MouseMoved{{x, y}});
                 tap(e.input(), "mouse:left");
             });
    api.acts("wheel(self, x, y)", "Turns the wheel by notches: to the right, and away from the player.",
             [](Engine& e, Ref<Test>, float x, float y) { e.input().queue(WheelTurned{{x, y}}); });
    api.acts(
        "type(self, text)", "Types text for `input.text`. It presses no keys.",
        [](Engine& e, Ref<Test>, std::string_view text) { e.input().queue(TextTyped{std::string(text)}); });
    api.acts(
        "plug(self, number)", "Plugs in gamepad 1 (the default) to 4, as using one of its buttons does.",
        [](Engine& e, Ref<Test>, std::optional<int> number) { plug(e.input(), number.value_or(1), true); });
    api.acts("unplug(self, number)", "Pulls it out.", [](Engine& e, Ref<Test>, std::optional<int> number) {
        plug(e.input(), number.value_or(1), false);
    });
}

void declare_testing(auto& api) {
    using Self = Ref<Test>;
    using Note = std::optional<std::string_view>;
    using Frames = std::optional<std::int64_t>;

    api.module("");
    api.template provided<void(std::string_view, std::function<void(Self)>, std::optional<TestOptions>)>(
        Effect::Declares, "test(name, fn, options)",
        "Declares a test, in a file of tests/. `molt test` calls `fn` in a game of its own, just after "
        "`init`.");

    api.template methods_of<Test>();
    api.template provided<void(Self, Frames)>(Effect::Acts, "step(self, frames)",
                                              "Runs that many frames, or one: each an update and a draw.");
    api.template provided<std::int64_t(Self, Callback, Frames)>(
        Effect::Acts, "step_until(self, condition, limit) -> frames",
        "Steps until `condition` returns true, which may be at once. Fails after `limit` frames, or 3600.");
    api.template provided<int(Self, Frames)>(Effect::Acts, "step_until_quit(self, limit) -> code",
                                             "Steps until the game ends, which in any other step is a "
                                             "failure. Fails after `limit` frames, or 3600.");
    declare_test_input(api);

    api.template provided<Any(Self, std::optional<std::string_view>)>(
        Effect::Reads, "locals(self, path) -> locals",
        "The file-level locals of main.lua, or of another file that is loaded, to read and to set.");
    api.template provided<Any(Self)>(Effect::Reads, "game(self) -> game", "What main.lua returned.");
    api.template provided<PlainColor(Self, float, float)>(
        Effect::Reads, "pixel(self, x, y) -> color",
        "The colour of the latest frame at a point in game units, as 0xRRGGBB.");

    api.template provided<void(Self, Any, Note)>(Effect::Reads, "ok(self, value, note)",
                                                 "Fails if `value` is nil or false.");
    api.template provided<void(Self, Any, Any, Note)>(
        Effect::Reads, "equal(self, actual, expected, note)",
        "Fails unless they are equal, and says where they differ. Tables and vectors go by their content.");
    api.template provided<void(Self, Any, Any, std::optional<double>, Note)>(
        Effect::Reads, "near(self, actual, expected, tolerance, note)",
        "Like `equal`, but each number may be off by `tolerance`, or 0.0001.");
    api.template provided<std::string(Self, Callback, Note)>(
        Effect::Acts, "fails(self, fn, text) -> message",
        "Fails unless `fn` raises an error, and one with `text` in it if that is given.");
    api.template provided<void(Self, float, float, Color, std::optional<int>)>(
        Effect::Reads, "pixel_is(self, x, y, color, tolerance)",
        "Fails unless that pixel has the colour, to within `tolerance` levels of 255, or 2.");
    api.template provided<void(Self, std::string_view, std::optional<ScreenOptions>)>(
        Effect::Acts, "screen(self, name, options)",
        "Fails unless the latest frame looks like tests/golden/NAME.png, which `molt test --update` writes.");
}

} // namespace molt::api
