#pragma once

#include "core/api.h"
#include "runtime/engine.h"

namespace molt::api {

inline void bind_action(Engine& engine, std::string_view action, const List<std::string_view>& names) {
    Input& input = engine.input();
    if (engine.top_level().running()) {
        std::uint64_t content = stable_hash("");
        for (const std::string_view name : names) content = stable_hash(" ", stable_hash(name, content));
        const auto unbind = [&input, name = std::string(action)] {
            Input::Actions rest = input.actions();
            rest.erase(name);
            input.set_actions(std::move(rest));
        };
        if (engine.top_level().repeats(fmt("action {}", action), content, unbind)) return;
        engine.top_level().on_undo([&input, before = input.actions()] { input.set_actions(before); });
    }
    input.bind(action, names);
}

void declare_input(auto& api) {
    api.module("input", "Keys, mouse and gamepads, as the latest update sees them. A name is a physical key "
                        "(\"left\", \"a\"), "
                        "a button (\"mouse:left\", \"pad:a\", \"pad2:start\") or an action from `bind`.");

    api.reads("down(name) -> down", "Whether it is held, or was tapped since the update before.",
              [](Engine& e, std::string_view name) { return e.input().down(name); });
    api.reads("pressed(name) -> pressed", "Whether it went down since the update before.",
              [](Engine& e, std::string_view name) { return e.input().pressed(name); });
    api.reads("released(name) -> released", "Whether it came up since the update before.",
              [](Engine& e, std::string_view name) { return e.input().released(name); });
    api.reads("value(name) -> value",
              "How far it is pressed, from 0 to 1. Sticks and triggers go in between.",
              [](Engine& e, std::string_view name) { return e.input().value(name); });
    api.reads("axis(negative, positive) -> value",
              "The value of `positive` less that of `negative`, from -1 to 1.",
              [](Engine& e, std::string_view negative, std::string_view positive) {
                  return e.input().value(positive) - e.input().value(negative);
              });
    api.declares("bind(action, names)", "Makes `action` a name for any of several keys and buttons.",
                 [](Engine& e, std::string_view action, const List<std::string_view>& names) {
                     bind_action(e, action, names);
                 });

    api.reads("mouse() -> x, y", "Where the mouse is, in game units.",
              [](Engine& e) { return std::tuple(e.input().mouse().x, e.input().mouse().y); });
    api.reads("wheel() -> x, y",
              "Notches turned since the update before: positive to the right, and away from the player.",
              [](Engine& e) { return std::tuple(e.input().wheel().x, e.input().wheel().y); });
    api.reads("text() -> text",
              "What was typed since the update before, as UTF-8 and in the player's own layout.",
              [](Engine& e) { return std::string_view(e.input().text()); });
    api.reads("gamepad(number) -> name",
              "The name of gamepad 1 (the default) to 4, or nil if it isn't plugged in.",
              [](Engine& e, std::optional<int> given) {
                  const int number = given.value_or(1);
                  if (number < 1 || number > max_pads)
                      fail("number must be from 1 to {}, not {}", max_pads, number);
                  return e.input().pad_name(number - 1);
              });
}

} // namespace molt::api
