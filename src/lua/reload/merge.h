#pragma once

#include "lua/reload/run.h"
#include "lua/reload/sources.h"

namespace molt::lua {

/// What the steps of one reload share.
struct Transaction {
    struct Edit {
        std::size_t unit = 0;
        Value value;
    };

    Heap& heap;
    const Sources& sources;
    /// Whether a top level made that table, and not the running game.
    std::function<bool(Value)> made_by_source;
    Journal journal{heap};
    Forwarding forwarding;
    /// The unit that is being merged, by its place in the order that they first ran.
    std::size_t unit = 0;
    /// The live tables and cells in which an edit has changed a value, each with its key, or with nil for a
    /// list that was replaced whole.
    std::map<std::pair<Value, Value>, Edit> edited;
    /// The running values that an edit has overwritten, for the log.
    std::vector<std::string> overwritten;

    /// Whether an older unit's edit has changed that place, and so undone what this one had written there.
    [[nodiscard]] bool edited_earlier(Value object, Value key) const {
        const auto found = edited.find({forwarding(object), forwarding(key)});
        return found != edited.end() && found->second.unit < unit;
    }
};

/// Applies the difference between two runs to the live game: where `fresh` equals `base` the live value
/// stays, and elsewhere the fresh one wins. Afterwards the fresh run's objects are forwarded to the live.
void merge(Transaction& transaction, const Run& base, const Run& fresh);

} // namespace molt::lua
