#pragma once

#include "lua/reload/recorder.h"
#include "lua/reload/swap.h"

namespace molt::lua {

/// Live reload: what was edited changes, and everything else keeps its running value.
///
/// Top levels run in units: main.lua with all that it loads, and each later `require` or data file with
/// all that it loads. To reload, a unit is run again as on a fresh start, off to the side, and the
/// difference between that run and its last is applied to the live game. docs/architecture.md has more.
class Reloader {
public:
    using Body = std::function<void(lua_State*)>;

    /// What a reload couldn't carry over, or had to overwrite.
    struct Report {
        std::vector<std::string> overwritten, warnings;
        std::vector<lua_State*> stale_coroutines;
    };

    explicit Reloader(Vm& vm) : vm_(vm), heap_(vm) {}

    /// Pushes the last good version of a script as a function.
    void push_chunk(lua_State* L, const std::string& path);
    /// The last good content of a data file that isn't a script.
    [[nodiscard]] const std::string& last_good(const std::string& path);
    [[nodiscard]] const Sources& sources() const { return sources_; }

    /// Runs `body`, which loads a file. Unless a unit is running already it is a new one, called `name`,
    /// and `body` is kept for running again. See `Recorder` for `sealed`.
    void run_unit(lua_State* L, const std::string& name, bool sealed, const Body& body);
    /// The running unit depends on `path`. If it is the top level of `user` that asks, so does that file.
    void note_use(std::string_view user, std::string_view path) const;
    /// The running unit has loaded `path`, whose values are now its own.
    void note_loaded(const std::string& path) const;
    /// Runs `body`, which calls the function at `index`, as the running game rather than as a top level.
    void run_once(lua_State* L, int index, const std::string& key, const std::function<void()>& body);
    /// A top level has come to that function again, and is not running it.
    void skip_once(lua_State* L, int index, const std::string& key);

    /// Whether the last run of the running unit loaded `path`, and this one has not.
    [[nodiscard]] bool left_behind(std::string_view path) const;
    /// Whether any top level loads or reads `path`.
    [[nodiscard]] bool in_use(std::string_view path) const;

    /// Whether the top level of `path` is running again only because it is in a unit with an edit.
    [[nodiscard]] bool only_repeating(std::string_view path) const;

    /// Applies all the saves or none. `check` sees the result before it is final, and may throw.
    Report reload(const std::set<std::string>& paths, const std::function<void()>& check);

    /// Lets go of what loads and reloads were holding on to. Call it between calls into the game, and
    /// after the update that follows a reload, which it would otherwise delay.
    void release_unused();

    /// What the probes in a chunk call.
    int keep(lua_State* L);

private:
    using Paths = std::set<std::string, std::less<>>;

    struct Unit {
        std::string name;
        bool sealed = false;
        Body body;
        Paths loaded;
        std::map<std::string, Paths, std::less<>> uses; ///< By the file that asked.
        Run run;
    };
    using Units = std::vector<std::shared_ptr<Unit>>;

    struct Active {
        Unit* unit = nullptr;
        Recorder* recorder = nullptr;
        const Unit* last = nullptr;
    };

    void record(lua_State* L, Active active);
    void run_affected(Transaction& transaction);
    [[nodiscard]] std::shared_ptr<Unit> run_again(Transaction& transaction, const std::shared_ptr<Unit>& old);
    void spread_affected();
    void affect_readers(const Transaction& transaction, const Unit& unit);
    Report commit(Transaction& transaction, const std::set<std::string>& paths);
    void each_value(const auto& visit);

    Vm& vm_;
    Heap heap_;
    Sources sources_;
    std::map<std::string, std::shared_ptr<const std::string>> data_files_;
    std::map<std::string, std::vector<Echo>> echoes_; ///< By the key given to molt.once.
    Units units_;
    Active active_;
    bool holding_unused_ = false, owes_collection_ = false;
    Paths affected_; ///< During a reload: the saved files and those that use them.
};

} // namespace molt::lua
