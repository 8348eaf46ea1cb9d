#pragma once

#include "lua/reload/outer_slots.h"
#include "lua/reload/sources.h"

namespace molt::lua {

/// What an object of the new run corresponds to in the base run, and so in the live game.
struct Match {
    const Snapshot::Node* base = nullptr; ///< Null if it is new.
    Value parent, key;                    ///< Where it was found. The parent is nil for a file-level local.
};

/// A match for each node of `fresh.made`, found by following both runs from the same roots.
[[nodiscard]] std::vector<Match> match_objects(Heap& heap, const Sources& sources, const Run& base,
                                               const Run& fresh, const Forwarding& forwarding);

} // namespace molt::lua
