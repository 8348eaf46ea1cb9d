#include "lua/reload/recorder.h"

namespace molt::lua {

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
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    for (int index = first; index <= lua_gettop(L); ++index) snapshot.add(heap_, heap_.at(index));
}

void Recorder::add_local(const std::string& key, Value cell) {
    const int times = times_declared_[key]++; // dofile can run one file twice
    run_.locals.push_back({times == 0 ? key : fmt("{}+{}", key, times), cell});
}

void Recorder::run_live(Value function, const std::function<void()>& body) {
    Snapshot reachable;
    add_roots(reachable);
    reachable.add(heap_, function);
    body();
    for (const Write& write : reachable.changes(heap_)) {
        live_writes_.push_back(write);
        before_.add(heap_, write.after, &reachable); // so it isn't taken for the source's own
    }
}

Run Recorder::finish() {
    std::vector<Write> still_there;
    for (auto write = live_writes_.rbegin(); write != live_writes_.rend(); ++write) {
        if (heap_.get(write->object, write->key) != write->after) continue;
        heap_.set(write->object, write->key, write->before);
        still_there.push_back(*write);
    }
    live_writes_.assign(still_there.rbegin(), still_there.rend());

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
}

} // namespace molt::lua
