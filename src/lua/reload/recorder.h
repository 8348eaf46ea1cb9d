#pragma once

#include "lua/reload/run.h"

#include <map>

namespace molt::lua {

/// The registry's table of what the engine keeps for scripts: the game, data files and the results of
/// molt.once. Like the globals, it is watched for writes.
inline constexpr const char* kept_table = "molt.kept";

/// Finds out what top-level code does, by comparing all that it can reach before and after.
class Recorder {
public:
    /// `sealed` code, such as reading JSON, reaches nothing but the kept table's own fields.
    Recorder(Heap& heap, bool sealed);

    void add_local(const std::string& key, Value cell);

    /// Runs `body`, which calls `function`, as part of the game rather than of the source: what it writes
    /// counts as running values.
    void run_live(Value function, const std::function<void()>& body);

    /// Ends the recording. The live writes are off the heap until `apply_live_writes`.
    [[nodiscard]] Run finish();
    void apply_live_writes(Journal& journal, const Forwarding& forwarding) const;

    /// Takes back all that was written to what was there before.
    void undo();

private:
    void add_roots(Snapshot& snapshot);

    Heap& heap_;
    Snapshot before_;
    Run run_;
    std::map<std::string, int> times_declared_;
    std::vector<Write> live_writes_;
};

} // namespace molt::lua
