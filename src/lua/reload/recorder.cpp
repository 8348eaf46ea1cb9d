#include "lua/reload/recorder.h"

namespace molt::lua {
namespace {

/// Enough for the globals and modules of a large game. Beyond it a field counts as having been nil.
constexpr std::size_t max_fields_remembered = 4096;

/// Undoes those of `writes` that nothing has written over since, and drops the others.
void take_back(Heap& heap, std::vector<Write>& writes) {
    std::ranges::reverse(writes);
    std::erase_if(writes, [&](const Write& write) {
        if (heap.get(write.object, write.key) != write.after) return true;
        heap.set(write.object, write.key, write.before);
        return false;
    });
    std::ranges::reverse(writes);
}

} // namespace

Recorder::Recorder(Heap& heap, bool sealed) : heap_(heap) {
    if (sealed) {
        push_registered(heap_.thread(), kept_table);
        before_.add_alone(heap_, heap_.pop());
    } else {
        add_roots(before_);
    }
}

void Recorder::add_roots(Snapshot& snapshot) {
    lua_State* L = heap_.thread();
    const StackGuard guard(L);
    const int first = lua_gettop(L) + 1;
    lua_pushglobaltable(L);
    push_registered(L, LUA_LOADED_TABLE);
    push_registered(L, kept_table);
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    for (int index = first; index <= lua_gettop(L); ++index) snapshot.add(heap_, heap_.at(index));
}

void Recorder::add_local(const std::string& key, Value cell) {
    const int times = times_declared_[key]++; // dofile can run one file twice
    run_.locals.push_back({times == 0 ? key : fmt("{}+{}", key, times), cell});
}

Value Recorder::object_for(Value function, const Echo& echo) {
    lua_State* L = heap_.thread();
    const StackGuard guard(L);
    heap_.push(echo.variable);
    heap_.push(function);
    for (int n = 1; const char* name = lua_iscfunction(L, -1) ? nullptr : lua_getupvalue(L, -1, n); ++n) {
        const Value held = heap_.pop();
        if (view(L, -2) != name) continue;
        if (echo.key == content_key) return heap_.cell(-1, n);
        return held.kind == Value::Kind::Table ? held : Value();
    }
    return {};
}

std::vector<Echo> Recorder::run_live(Value function, const std::function<void()>& body) {
    Snapshot reachable;
    add_roots(reachable);
    reachable.add(heap_, function);
    body();
    const std::vector<Write> writes = reachable.changes(heap_);
    live_writes_.insert(live_writes_.end(), writes.begin(), writes.end());

    std::vector<Echo> echoes;
    Snapshot results;
    bool lasting = true;
    for (const Write& write : writes) {
        results.add(heap_, write.after, &before_);
        if (before_.find(write.object)) continue;
        lasting = false;
        for (const auto& [name, cell] : reachable.entries(*reachable.find(function))) {
            const Echo echo{name, write.key, write.after};
            if (!write.key.has_identity() && object_for(function, echo) == write.object)
                echoes.push_back(echo);
        }
    }
    const auto of_the_source = [&](const Snapshot::Node& node) {
        return node.object.kind == Value::Kind::Closure || reachable.find(node.object);
    };
    if (lasting && std::ranges::none_of(results.nodes(), of_the_source))
        lasting_writes_.insert(lasting_writes_.end(), writes.begin(), writes.end());

    for (const Write& write : writes)
        before_.add(heap_, write.after, &reachable); // so it isn't taken for the source's own
    return echoes;
}

void Recorder::echo(Value function, std::span<const Echo> echoes) {
    for (const Echo& echo : echoes) {
        const Value object = object_for(function, echo);
        if (object.nil() || before_.find(object)) continue;
        before_.add(heap_, echo.value);
        echoes_.push_back({object, echo.key, heap_.get(object, echo.key), echo.value});
        heap_.set(object, echo.key, echo.value);
    }
}

void Recorder::remember_fields() {
    for (const Snapshot::Node& node : before_.nodes()) {
        for (const auto& [key, value] : before_.entries(node).subspan(node.length)) {
            if (run_.met.size() == max_fields_remembered) return;
            if (!key.has_identity() && !value.has_identity()) run_.met.push_back({node.object, key, value});
        }
    }
}

Run Recorder::finish() {
    take_back(heap_, live_writes_);
    take_back(heap_, echoes_);
    remember_fields();
    run_.writes = before_.changes(heap_);
    for (const Run::Local& local : run_.locals) run_.made.add(heap_, local.cell, &before_);
    for (const Write& write : run_.writes) {
        run_.made.add(heap_, write.key, &before_);
        run_.made.add(heap_, write.after, &before_);
    }
    return std::move(run_);
}

void Recorder::apply_live_writes(Journal& journal, const Forwarding& forwarding) const {
    for (const Write& write : live_writes_) {
        const Value object = forwarding(write.object);
        // The live list may be of another length than the new twin that was appended to.
        const Value key = write.appended && object != write.object ? Value::integer(heap_.length(object) + 1)
                                                                   : forwarding(write.key);
        journal.set(object, key, forwarding(write.after));
    }
}

void Recorder::undo() {
    for (const Write& write : before_.changes(heap_)) heap_.set(write.object, write.key, write.before);
    for (const Write& write : lasting_writes_) heap_.set(write.object, write.key, write.after);
}

} // namespace molt::lua
