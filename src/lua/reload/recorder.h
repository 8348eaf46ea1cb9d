#pragma once

#include "lua/reload/run.h"

#include <map>

namespace molt::lua {

/// The registry's table of what the engine keeps for scripts: the game, data files and the results of
/// molt.once. Like the globals, it is watched for writes.
inline constexpr const char* kept_table = "molt.kept";

/// Something that a function given to molt.once wrote to a variable that it captures, or into a table
/// there. Each later run of its top level gets the same, since the code that follows may count on it.
struct Echo {
    Value variable; ///< Its name.
    Value key;      ///< `content_key` for the variable itself.
    Value value;
};

/// Finds out what top-level code does, by comparing all that it can reach before and after.
class Recorder {
public:
    /// `sealed` code, such as reading JSON, reaches nothing but the kept table's own fields.
    Recorder(Heap& heap, bool sealed);

    void add_local(const std::string& key, Value cell);

    /// Runs `body`, which calls `function`, as part of the game rather than of the source: what it writes
    /// counts as running values.
    [[nodiscard]] std::vector<Echo> run_live(Value function, const std::function<void()>& body);
    /// Repeats such a run's writes for `function`, a new closure of it, until the recording ends.
    void echo(Value function, std::span<const Echo> echoes);

    /// Ends the recording. The live writes are off the heap until `apply_live_writes`.
    [[nodiscard]] Run finish();
    void apply_live_writes(Journal& journal, const Forwarding& forwarding) const;

    /// Takes back all that was written to what was there before. Only live runs whose results have
    /// nothing of the failed source in them stand, so that they needn't act twice.
    void undo();

private:
    void add_roots(Snapshot& snapshot);
    void remember_fields();
    [[nodiscard]] Value object_for(Value function, const Echo& echo);

    Heap& heap_;
    Snapshot before_;
    Run run_;
    std::map<std::string, int> times_declared_;
    std::vector<Write> live_writes_, lasting_writes_, echoes_;
};

} // namespace molt::lua
