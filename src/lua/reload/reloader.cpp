#include "lua/reload/reloader.h"

#include "core/scoped.h"
#include "lua/collector.h"
#include "lua/compile.h"
#include "lua/errors.h"
#include "lua/reload/outer_slots.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

bool overlap(const auto& some, const auto& others) {
    return std::ranges::any_of(some, [&](const std::string& path) { return others.contains(path); });
}

/// Hides what a run wrote, so that running it again meets the world that it met the first time.
void rewind(const Transaction& transaction, Journal& journal, const Run& run) {
    Heap& heap = transaction.heap;
    const Forwarding& forwarding = transaction.forwarding;
    for (const Write& write : run.writes) {
        const Value object = forwarding(write.object);
        if (transaction.edited_earlier(object, write.appended ? Value() : write.key)) continue;
        if (!write.appended) {
            journal.set(object, forwarding(write.key), forwarding(write.before));
            continue;
        }
        if (heap.get(object, write.key).nil()) continue;
        for (std::size_t i = heap.length(object); i >= write.key.bits; --i)
            journal.set(object, Value::integer(i), {});
    }
}

/// Hides how the game has since changed the other units' values that a run met, which it may have copied.
/// The globals that the first unit meets are the game's own.
void rewind_play(const Transaction& transaction, Journal& journal, const Run& run) {
    Heap& heap = transaction.heap;
    lua_pushglobaltable(heap.thread());
    const Value globals = heap.pop();
    for (const Write& field : run.met) {
        const Value object = transaction.forwarding(field.object);
        if (heap.get(object, field.key) != field.before &&
            !transaction.edited.contains({object, field.key}) &&
            ((object == globals && transaction.unit > 0) || transaction.made_by_source(object)))
            journal.set(object, field.key, field.before);
    }
}

/// What others' edits have changed is what a unit is to meet when it next runs.
void meet_edits(const Transaction& transaction, std::size_t unit, Run& run) {
    for (Write& field : run.met)
        if (const auto edit = transaction.edited.find({field.object, field.key});
            edit != transaction.edited.end() && edit->second.unit != unit)
            field.before = edit->second.value;
}

/// Whether an edit has changed a value in `object`, or a few steps inside it.
bool holds_edit(const Transaction& transaction, const Snapshot& made, Value object, int depth) {
    const auto edit = transaction.edited.lower_bound({object, {}});
    if (edit != transaction.edited.end() && edit->first.first == object) return true;
    const Snapshot::Node* node = depth > 0 && object.kind == Value::Kind::Table ? made.find(object) : nullptr;
    return node && std::ranges::any_of(made.entries(*node), [&](const Entry& entry) {
               return holds_edit(transaction, made, entry.value, depth - 1);
           });
}

} // namespace

void Reloader::each_value(const auto& visit) {
    for (const auto& unit : units_) unit->run.each_value(visit);
    for (auto& [key, echoes] : echoes_)
        for (Echo& echo : echoes)
            for (Value* value : {&echo.variable, &echo.key, &echo.value}) visit(*value);
}

void Reloader::push_chunk(lua_State* L, const std::string& path) {
    const Version* version = sources_.current(path);
    if (!version) version = &sources_.add(L, path, script_text(vm_.engine().files().read(path)));
    version->push_chunk(L);
    push_method<&Reloader::keep>(L, "molt.keep()", *this);
    set_upvalue(L, keeper_name);
}

const std::string& Reloader::last_good(const std::string& path) {
    std::shared_ptr<const std::string>& content = data_files_[path];
    if (!content) content = std::make_shared<const std::string>(vm_.engine().files().read(path));
    return *content;
}

int Reloader::keep(lua_State* L) {
    const auto probe =
        lua_isfunction(L, 1) && active_.recorder ? sources_.trace(Tag::of(L, 1)) : std::nullopt;
    if (!probe) return 0;
    const StackGuard guard(heap_.thread());
    heap_.push(heap_.from(L, 1));
    int n = 0;
    for (const std::string& key : probe->function->file_locals)
        active_.recorder->add_local(key, heap_.cell(-1, ++n));
    return 0;
}

void Reloader::note_use(std::string_view user, std::string_view path) const {
    if (active_.unit) active_.unit->uses[std::string(user)].emplace(path);
}

void Reloader::note_loaded(const std::string& path) const {
    if (active_.unit) active_.unit->loaded.insert(path);
}

bool Reloader::only_repeating(std::string_view path) const {
    const auto loaded_before = [&](const auto& unit) { return unit->loaded.contains(path); };
    return !affected_.empty() && !affected_.contains(path) && std::ranges::any_of(units_, loaded_before);
}

bool Reloader::left_behind(std::string_view path) const {
    return active_.last && active_.last->loaded.contains(path) && !active_.unit->loaded.contains(path);
}

bool Reloader::in_use(std::string_view path) const {
    return std::ranges::any_of(units_, [&](const auto& unit) {
        return unit->loaded.contains(path) ||
               std::ranges::any_of(unit->uses, [&](const auto& use) { return use.second.contains(path); });
    });
}

void Reloader::record(lua_State* L, Active active) {
    holding_unused_ = true;
    try {
        const Scoped running(active_, active);
        active.unit->body(L);
    } catch (...) {
        active.recorder->undo();
        throw;
    }
    active.unit->run = active.recorder->finish();
}

void Reloader::run_unit(lua_State* L, const std::string& name, bool sealed, const Body& body) {
    if (active_.unit) {
        body(L);
        return;
    }
    const auto unit = std::make_shared<Unit>(name, sealed, body);
    Recorder recorder(heap_, sealed);
    record(L, {unit.get(), &recorder});
    Journal journal(heap_);
    recorder.apply_live_writes(journal, {});
    std::erase_if(units_, [&](const auto& other) { return other->name == name; });
    units_.push_back(unit);
}

void Reloader::run_once(lua_State* L, int index, const std::string& key, const std::function<void()>& body) {
    Recorder* recorder = active_.recorder;
    const Scoped suspended(active_, Active());
    if (recorder)
        echoes_[key] = recorder->run_live(heap_.from(L, index), body);
    else
        body();
}

void Reloader::skip_once(lua_State* L, int index, const std::string& key) {
    if (active_.last && echoes_.contains(key)) active_.recorder->echo(heap_.from(L, index), echoes_[key]);
}

std::shared_ptr<Reloader::Unit> Reloader::run_again(Transaction& transaction,
                                                    const std::shared_ptr<Unit>& old) {
    const auto unit = std::make_shared<Unit>(old->name, old->sealed, old->body);
    Journal rewound(heap_);
    transaction.unit = static_cast<std::size_t>(std::ranges::find(units_, old) - units_.begin());
    rewind_play(transaction, rewound, old->run);
    rewind(transaction, rewound, old->run);
    Recorder recorder(heap_, unit->sealed);
    try {
        const StackGuard guard(vm_.state());
        record(vm_.state(), {unit.get(), &recorder, old.get()});
    } catch (...) {
        rewound.undo();
        throw;
    }
    for (const Write& write : unit->run.writes) heap_.set(write.object, write.key, write.before);
    rewound.undo();

    account_for_unseen_writes(old->run, unit->run, transaction.forwarding);
    merge(transaction, old->run, unit->run);
    recorder.apply_live_writes(transaction.journal, transaction.forwarding);
    std::ranges::replace(units_, old, unit);
    return unit;
}

void Reloader::spread_affected() {
    for (std::size_t before = 0; std::exchange(before, affected_.size()) != affected_.size();)
        for (const auto& unit : units_)
            for (const auto& [user, used] : unit->uses)
                if (overlap(used, affected_)) affected_.insert(user);
}

/// A file may copy a global without requiring the file that sets it, or a module's field that another file
/// sets. Only its code shows that.
void Reloader::affect_readers(const Transaction& transaction, const Unit& unit) {
    constexpr int depth = 3; // as far as a class library keeps its methods
    lua_State* L = heap_.thread();
    lua_pushglobaltable(L);
    const Value globals = heap_.pop();
    push_registered(L, LUA_LOADED_TABLE);
    const Value modules = heap_.pop();
    for (const Write& write : unit.run.writes) {
        if ((write.object != globals && write.object != modules) || write.key.kind != Value::Kind::String)
            continue;
        if (!transaction.edited.contains({write.object, write.key}) &&
            !holds_edit(transaction, unit.run.made, write.after, depth))
            continue;
        const StackGuard guard(L);
        heap_.push(write.key);
        for (const auto& other : units_) {
            if (other.get() == &unit && write.object == modules) continue;
            for (const std::string& path : other->loaded)
                if (const Version* version = sources_.current(path);
                    version && version->mentions(view(L, -1), false))
                    affected_.insert(path);
        }
    }
}

void Reloader::run_affected(Transaction& transaction) {
    std::map<std::string, int> runs; // by unit; one that went too early is owed another
    std::set<std::string> owed;
    while (true) {
        spread_affected();
        Units waiting;
        std::ranges::copy_if(units_, std::back_inserter(waiting), [&](const auto& unit) {
            return overlap(unit->loaded, affected_) &&
                   runs[unit->name] <= static_cast<int>(owed.contains(unit->name));
        });
        if (waiting.empty()) return;
        const auto ready = [&](const auto& unit) {
            return std::ranges::none_of(waiting, [&](const auto& other) {
                return other != unit && runs[other->name] == 0 &&
                       std::ranges::any_of(
                           unit->uses, [&](const auto& use) { return overlap(use.second, other->loaded); });
            });
        };
        // Each goes after those whose files it uses. In a circle, the oldest goes both first and last.
        auto next = std::ranges::find_if(waiting, ready);
        if (next == waiting.end()) owed.insert((*(next = waiting.begin()))->name);
        ++runs[(*next)->name];
        const std::shared_ptr<Unit> unit = run_again(transaction, *next);
        if (units_.size() == 1) return;
        unit->run.each_value([&](Value& value) { value = transaction.forwarding(value); });
        if (!transaction.edited.empty()) affect_readers(transaction, *unit);
    }
}

Reloader::Report Reloader::reload(const std::set<std::string>& paths, const std::function<void()>& check) {
    const Sources sources_before = sources_;
    const auto data_before = data_files_;
    const Units units_before = units_;
    // The garbage can wait until the new code has run. A top level that fills memory is still collected at
    // the limit.
    const CollectorPause pause(vm_.state());
    owes_collection_ = true;
    Transaction transaction{heap_, sources_, [this](Value object) {
                                return std::ranges::any_of(
                                    units_, [&](const auto& unit) { return unit->run.made.find(object); });
                            }};
    try {
        const Scoped affected(affected_, Paths(paths.begin(), paths.end()));
        for (const std::string& path : paths)
            if (sources_.current(path))
                sources_.add(vm_.state(), path, script_text(vm_.engine().files().read(path)));
        std::erase_if(data_files_, [&](const auto& file) { return paths.contains(file.first); });
        run_affected(transaction);
        check();
    } catch (...) {
        transaction.journal.undo();
        sources_ = sources_before;
        data_files_ = data_before;
        units_ = units_before;
        throw;
    }
    return commit(transaction, paths);
}

Reloader::Report Reloader::commit(Transaction& transaction, const std::set<std::string>& paths) {
    std::map<std::string_view, Value> file_locals;
    for (const auto& unit : units_)
        for (const Run::Local& local : unit->run.locals)
            file_locals[local.key] = transaction.forwarding(local.cell);
    Leftovers left = swap_code(transaction, file_locals);
    sources_.prune(left.versions);
    for (std::size_t unit = 0; unit < units_.size(); ++unit) meet_edits(transaction, unit, units_[unit]->run);
    each_value([&](Value& value) { value = transaction.forwarding(value); });
    holding_unused_ = true;

    Report report{std::move(transaction.overwritten), {}, std::move(left.coroutines)};
    for (const Leftovers::Stuck& stuck : left.closures)
        if (paths.contains(stuck.path)) report.warnings.push_back(stuck.reason);
    for (const std::string& path : paths)
        if (sources_.current(path) && !in_use(path))
            report.warnings.push_back(
                path + ": its functions have the new code, but no top level loads it, so it isn't run again");
    return report;
}

void Reloader::release_unused() {
    if (!std::exchange(holding_unused_, false)) return;
    std::vector<bool> used(heap_.pin_limit());
    each_value([&](const Value& value) {
        if (value.pinned()) used[value.bits] = true;
    });
    heap_.sweep(used);
    // A paused collector forgets its debt, so it would never catch up with a run of reloads.
    if (std::exchange(owes_collection_, false))
        vm_.collector->time([&] { return lua_gc(vm_.state(), LUA_GCCOLLECT); });
}

} // namespace molt::lua
