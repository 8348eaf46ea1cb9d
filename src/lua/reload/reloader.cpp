#include "lua/reload/reloader.h"

#include "core/scoped.h"
#include "lua/compile.h"
#include "lua/errors.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

bool overlap(const auto& some, const auto& others) {
    return std::ranges::any_of(some, [&](const std::string& path) { return others.contains(path); });
}

/// Hides what a run wrote, so that running it again meets the world that it met the first time.
void rewind(Heap& heap, Journal& journal, const Run& run, const Forwarding& forwarding) {
    for (const Write& write : run.writes) {
        const Value object = forwarding(write.object);
        if (!write.appended) {
            journal.set(object, forwarding(write.key), forwarding(write.before));
            continue;
        }
        if (heap.get(object, write.key).nil()) continue;
        for (std::size_t i = heap.length(object); i >= write.key.bits; --i)
            journal.set(object, Value::integer(i), {});
    }
}

} // namespace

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

void Reloader::note_use(std::string_view user, std::string_view path) {
    if (active_.unit) active_.unit->uses[std::string(user)].emplace(path);
}

void Reloader::note_loaded(const std::string& path) {
    if (active_.unit) active_.unit->loaded.insert(path);
}

bool Reloader::only_repeating(std::string_view path) const {
    const auto loaded_before = [&](const auto& unit) { return unit->loaded.contains(path); };
    return !affected_.empty() && !affected_.contains(path) && std::ranges::any_of(units_, loaded_before);
}

void Reloader::record(lua_State* L, Unit& unit, Recorder& recorder) {
    try {
        const Scoped active(active_, Active{&unit, &recorder});
        const Scoped depth(depth_, depth_ + 1);
        unit.body(L);
    } catch (...) {
        recorder.undo();
        throw;
    }
    unit.run = recorder.finish();
}

void Reloader::run_unit(lua_State* L, const std::string& name, bool sealed, const Body& body) {
    if (active_.unit) {
        body(L);
        return;
    }
    const auto unit = std::make_shared<Unit>(name, sealed, body);
    Recorder recorder(heap_, sealed);
    record(L, *unit, recorder);
    Journal journal(heap_);
    recorder.apply_live_writes(journal, {});
    std::erase_if(units_, [&](const auto& other) { return other->name == name; });
    units_.push_back(unit);
    if (!sealed) release_unused({});
}

void Reloader::run_live(lua_State* L, int index, const std::function<void()>& body) {
    Recorder* recorder = active_.recorder;
    const Scoped suspended(active_, Active());
    if (recorder)
        recorder->run_live(heap_.from(L, index), body);
    else
        body();
}

void Reloader::run_again(Transaction& transaction, const std::shared_ptr<Unit>& old) {
    const auto unit = std::make_shared<Unit>(old->name, old->sealed, old->body);
    Journal rewound(heap_);
    rewind(heap_, rewound, old->run, transaction.forwarding);
    Recorder recorder(heap_, unit->sealed);
    try {
        const StackGuard guard(vm_.state());
        record(vm_.state(), *unit, recorder);
    } catch (...) {
        rewound.undo();
        throw;
    }
    for (const Write& write : unit->run.writes) heap_.set(write.object, write.key, write.before);
    rewound.undo();

    merge(transaction, old->run, unit->run);
    recorder.apply_live_writes(transaction.journal, transaction.forwarding);
    std::ranges::replace(units_, old, unit);
}

void Reloader::find_affected(const std::set<std::string>& paths) {
    affected_ = {paths.begin(), paths.end()};
    for (std::size_t before = 0; std::exchange(before, affected_.size()) != affected_.size();)
        for (const auto& unit : units_)
            for (const auto& [user, used] : unit->uses)
                if (overlap(used, affected_)) affected_.insert(user);
}

Reloader::Units Reloader::units_to_run() const {
    Units waiting, ordered;
    std::ranges::copy_if(units_, std::back_inserter(waiting),
                         [&](const auto& unit) { return overlap(unit->loaded, affected_); });
    const auto ready = [&](const auto& unit) {
        return std::ranges::none_of(waiting, [&](const auto& other) {
            return other != unit && std::ranges::any_of(unit->uses, [&](const auto& use) {
                       return overlap(use.second, other->loaded);
                   });
        });
    };
    // Each goes after those whose files it uses; in a cycle, the oldest goes first.
    while (!waiting.empty()) {
        auto next = std::ranges::find_if(waiting, ready);
        if (next == waiting.end()) next = waiting.begin();
        ordered.push_back(*next);
        waiting.erase(next);
    }
    return ordered;
}

Reloader::Report Reloader::reload(const std::set<std::string>& paths, const std::function<void()>& check) {
    const Sources sources_before = sources_;
    const auto data_before = data_files_;
    const Units units_before = units_;
    Transaction transaction{heap_, sources_};
    try {
        const Scoped depth(depth_, depth_ + 1);
        const Scoped affected(affected_, Paths());
        for (const std::string& path : paths)
            if (sources_.current(path))
                sources_.add(vm_.state(), path, script_text(vm_.engine().files().read(path)));
        std::erase_if(data_files_, [&](const auto& file) { return paths.contains(file.first); });
        find_affected(paths);
        for (const auto& unit : units_to_run()) run_again(transaction, unit);
        check();
    } catch (...) {
        transaction.journal.undo();
        sources_ = sources_before;
        data_files_ = data_before;
        units_ = units_before;
        release_unused({});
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
    release_unused(transaction.forwarding);

    Report report{std::move(transaction.overwritten), {}, std::move(left.coroutines)};
    for (const Leftovers::Stuck& stuck : left.closures)
        if (paths.contains(stuck.path)) report.stuck_closures.push_back(stuck.reason);
    return report;
}

void Reloader::release_unused(const Forwarding& forwarding) {
    if (depth_ > 0) return;
    std::vector<bool> used(heap_.pin_limit());
    for (const auto& unit : units_) {
        unit->run.each_value([&](Value& value) {
            value = forwarding(value);
            if (value.pinned()) used[value.bits] = true;
        });
    }
    heap_.sweep(used);
}

} // namespace molt::lua
