#pragma once

#include "lua/reload/snapshot.h"
#include "lua/reload/sources.h"

#include <unordered_map>

namespace molt::lua {

/// Stands for what a closure, a coroutine or a file is *of*, whichever run made it: two that differ
/// in this can't be one thing. It is the same for all tables.
[[nodiscard]] std::uint64_t origin_of(Heap& heap, const Sources& sources, Value object);

/// Hashes of what the values in a snapshot look like, for finding the twins that no path leads to:
/// the keys of a set, and list items that an edit has moved.
class Fingerprints {
public:
    Fingerprints(Heap& heap, const Sources& sources, const Snapshot& snapshot)
        : heap_(heap), sources_(sources), snapshot_(snapshot) {}

    [[nodiscard]] std::uint64_t operator()(Value value) { return of(value, levels); }

private:
    static constexpr int levels = 3;

    std::uint64_t of(Value value, int depth);

    Heap& heap_;
    const Sources& sources_;
    const Snapshot& snapshot_;
    std::unordered_map<std::uint64_t, std::uint64_t>
        known_; ///< By pin and depth, since many may share a large table.
};

} // namespace molt::lua
