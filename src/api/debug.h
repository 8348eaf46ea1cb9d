#pragma once

#include "core/api.h"
#include "runtime/engine.h"
#include "runtime/inspector/inspector.h"

namespace molt::api {

void declare_debug(auto& api) {
    api.module("debug", "The inspector, which F1 shows over the game.");

    api.template provided<void(std::string_view, std::optional<Any>)>(
        Effect::Declares, "watch(name, value)",
        "Has the inspector show `value` under `name`, until it is given another, or nil.");
    api.declares("show(on)", "Shows or hides the inspector, as F1 does.", [](Engine& e, bool on) {
        // Neither a reload nor a rewind should undo an F1.
        if (!e.top_level().repeats("inspector", on ? 1 : 2) && !e.unseen()) e.inspector().show(on);
    });

    api.module("profile", "The game's own zones in the trace that `--profile` writes.");

    api.template provided<Any(std::string_view, std::optional<Callback>, Any)>(
        Effect::Reads, "zone(name, fn, ...) -> ...",
        "Times `fn(...)`, which may wait, and returns its results. With only a name it times the rest of a "
        "block: `local _ <close> = molt.profile.zone(name)`.");
}

} // namespace molt::api
