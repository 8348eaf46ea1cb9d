#pragma once

#include "lua/reload/run.h"
#include "lua/reload/sources.h"

namespace molt::lua {

/// A place outside what the runs made that either of them wrote to, with the value that each left there.
struct OuterSlot {
    Value object, key; ///< The key is nil for an item that was appended to a list.
    Value base, fresh;
};

[[nodiscard]] std::vector<OuterSlot> outer_slots(const Run& base, const Run& fresh,
                                                 const Forwarding& forwarding);

/// What an object of the new run corresponds to in the base run, and so in the live game.
struct Match {
    const Snapshot::Node* base = nullptr; ///< Null if it is new.
    Value parent, key;                    ///< Where it was found. The parent is nil for a file-level local.
};

/// A match for each node of `fresh.made`, found by following both runs from the same roots.
[[nodiscard]] std::vector<Match> match_objects(Heap& heap, const Sources& sources, const Run& base,
                                               const Run& fresh, std::span<const OuterSlot> slots);

} // namespace molt::lua
