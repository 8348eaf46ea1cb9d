#pragma once

#include "lua/reload/run.h"
#include "lua/reload/sources.h"

namespace molt::lua {

/// What the steps of one reload share.
struct Transaction {
    Heap& heap;
    const Sources& sources;
    Journal journal{heap};
    Forwarding forwarding;
    /// The live tables and cells in which an edit has changed a value, each with its key.
    std::set<std::pair<Value, Value>> edited;
    /// The running values that an edit has overwritten, for the log.
    std::vector<std::string> overwritten;
};

/// Applies the difference between two runs to the live game: where `fresh` equals `base` the live value
/// stays, and elsewhere the fresh one wins. Afterwards the fresh run's objects are forwarded to the live.
void merge(Transaction& transaction, const Run& base, const Run& fresh);

} // namespace molt::lua
