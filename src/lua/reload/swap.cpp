#include "lua/reload/swap.h"

#include "lua/layout.h"
#include "lua/library/finalizers.h"

namespace molt::lua {
namespace {

bool is_walked(int type) {
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
}

class Swapper {
public:
    Swapper(Transaction& transaction, const std::map<std::string_view, Value>& file_locals)
        : t_(transaction), heap_(t_.heap), file_locals_(file_locals), L(heap_.thread()), guard_(L), pause_(L),
          pending_(new_table()), made_(new_table()) {}

    Leftovers run() {
        // The heap's thread holds the pins, and the main one has no frames between calls.
        seen_.insert(L);
        seen_.insert(Vm::of(L).state());
        lua_pushvalue(L, LUA_REGISTRYINDEX);
        visit_and_pop();
        lua_pushliteral(L, "");
        if (lua_getmetatable(L, -1)) visit_and_pop();
        for (const auto& [key, cell] : file_locals_) {
            heap_.push(cell);
            visit_and_pop();
        }
        while (pending_count_ > 0) {
            const StackGuard guard(L);
            switch (lua_rawgeti(L, pending_, pending_count_--)) {
            case LUA_TTABLE: walk_table(); break;
            case LUA_TFUNCTION: walk_upvalues(); break;
            case LUA_TTHREAD: walk_thread(lua_tothread(L, -1)); break;
            default: break;
            }
        }
        return std::move(left_);
    }

private:
    /// How to make closures of one outdated function again.
    struct Plan {
        struct Source {
            int old_upvalue = 0; ///< Or 0, for `cell`.
            Value cell;
        };
        std::uint32_t maker = 0; ///< In `made_`; 0 if it can't be done.
        std::vector<Source> upvalues;
    };

    int new_table() {
        lua_newtable(L);
        return lua_gettop(L);
    }

    std::uint32_t keep_top() {
        lua_pushvalue(L, -1);
        lua_rawseti(L, made_, ++made_count_);
        return made_count_;
    }

    void visit_and_pop() {
        visit();
        lua_pop(L, 1);
    }

    /// Meets the value on top of the stack. If another is to take its place, swaps them there and says so.
    /// A `stand_in` is for one that isn't yet marked as replaced, so it may look settled and not be.
    bool visit(bool stand_in = false) {
        const int type = lua_type(L, -1);
        if (!is_walked(type)) return false;
        const void* address = lua_topointer(L, -1);
        auto [replacement, first_time] = seen_.insert(address);
        if (!first_time) {
            if (replacement == 0) return false;
            lua_rawgeti(L, made_, replacement);
            lua_remove(L, -2);
            return true;
        }
        const std::uint32_t pin = heap_.pin_of(address);
        if (const Value forwarded = t_.forwarding.of_pin(pin); !forwarded.nil()) {
            lua_pop(L, 1);
            heap_.push(forwarded);
            visit(true);
            seen_.insert(address).first = keep_top(); // not `replacement`, which that may have moved
            return true;
        }
        if (type == LUA_TTABLE && !stand_in && is_settled(*layout::last(L).table)) return false;
        const bool upgraded = type == LUA_TFUNCTION && push_upgraded();
        if (upgraded) {
            lua_remove(L, -2);
            replacement = keep_top();
            if (pin != 0) t_.forwarding.add({Value::Kind::Closure, pin}, heap_.at(-1));
        }
        lua_pushvalue(L, -1);
        lua_rawseti(L, pending_, ++pending_count_);
        return upgraded;
    }

    /// Whether a walk of it would find nothing new and replace nothing, as with most of a game's tables.
    [[nodiscard]] bool is_settled(const layout::Table& table) const {
        const auto stays = [&](const layout::Slot& slot) {
            return !is_walked(layout::type_of(slot.tag)) || seen_.has(slot.object, 0);
        };
        return (!table.metatable || seen_.has(table.metatable, 0)) &&
               layout::all_fields(table, [&](const layout::Slot& key, const layout::Slot& value) {
                   return stays(key) && stays(value);
               });
    }

    void walk_table() {
        const int table = lua_gettop(L);
        std::vector<std::pair<std::uint32_t, std::uint32_t>>
            renamed; // keys can't be added during a traversal
        for (lua_pushnil(L); lua_next(L, table);) {
            if (visit()) {
                lua_pushvalue(L, -2);
                lua_insert(L, -2);
                lua_rawset(L, table);
            } else {
                lua_pop(L, 1);
            }
            if (lua_type(L, -1) < LUA_TTABLE) continue;
            lua_pushvalue(L, -1);
            const std::uint32_t to = visit() ? keep_top() : 0;
            lua_pop(L, 1);
            if (to != 0) renamed.emplace_back(keep_top(), to);
        }
        for (const auto& [from, to] : renamed) {
            lua_rawgeti(L, made_, to);
            lua_rawgeti(L, made_, from);
            lua_rawget(L, table);
            lua_rawset(L, table);
            lua_rawgeti(L, made_, from);
            lua_pushnil(L);
            lua_rawset(L, table);
        }
        if (lua_getmetatable(L, table) && visit()) set_script_metatable(L, table);
    }

    void walk_upvalues() {
        const int closure = lua_gettop(L);
        const bool has_cells = !lua_iscfunction(L, closure);
        for (int n = 1; const void* address = lua_upvalueid(L, closure, n); ++n) {
            if (const Value cell = t_.forwarding.of_pin(has_cells ? heap_.pin_of(address) : 0); !cell.nil()) {
                heap_.push(cell);
                lua_upvaluejoin(L, closure, n, -1, 1);
            }
            lua_getupvalue(L, closure, n);
            if (visit()) lua_setupvalue(L, closure, n);
            lua_settop(L, closure);
        }
    }

    /// Visits the value on top of `thread`. It is left there if it was replaced, and popped if not.
    bool visit_on(lua_State* thread) {
        lua_xmove(thread, L, 1);
        const bool replaced = visit();
        if (replaced)
            lua_xmove(L, thread, 1);
        else
            lua_pop(L, 1);
        return replaced;
    }

    void walk_thread(lua_State* thread) {
        if (!lua_checkstack(thread, 2)) return;
        if (lua_status(thread) == LUA_OK) { // not started, so it holds just its function
            for (int i = 1; i <= lua_gettop(thread); ++i) {
                lua_pushvalue(thread, i);
                if (visit_on(thread)) lua_replace(thread, i);
            }
        }
        if (lua_status(thread) != LUA_YIELD) return;

        lua_Debug frame;
        for (int level = 0; lua_getstack(thread, level, &frame); ++level) {
            const StackGuard guard(L);
            lua_getinfo(thread, "Sf", &frame);
            if (const std::optional<Tag> tag = Tag::of(frame)) left_.versions.insert(tag->version);
            lua_xmove(thread, L, 1); // the running function can't be replaced, but what it captured can
            walk_upvalues();
            for (const int step : {1, -1}) // locals and temporaries, then varargs
                for (int n = step; lua_getlocal(thread, &frame, n); n += step)
                    if (visit_on(thread)) lua_setlocal(thread, &frame, n);
        }
        if (!edited_frame(t_.sources, thread).empty()) left_.coroutines.push_back(thread);
    }

    /// Pushes a closure on the newest code to replace the one on top, if it needs one and can have one.
    bool push_upgraded() {
        const std::optional<Tag> tag = Tag::of(L, -1);
        if (!tag) return false;
        auto plan = plans_.find(*tag);
        if (plan == plans_.end()) plan = plans_.emplace(*tag, make_plan(*tag)).first;
        if (plan->second.maker == 0) return false;

        const int old = lua_gettop(L);
        lua_rawgeti(L, made_, plan->second.maker);
        lua_call(L, 0, 1);
        int n = 0;
        for (const Plan::Source& source : plan->second.upvalues) {
            if (source.old_upvalue != 0) {
                lua_upvaluejoin(L, old + 1, ++n, old, source.old_upvalue);
                continue;
            }
            heap_.push(source.cell);
            lua_upvaluejoin(L, old + 1, ++n, -1, 1);
            lua_pop(L, 1);
        }
        return true;
    }

    Plan make_plan(Tag tag) {
        const std::optional<Sources::Lineage> lineage = t_.sources.trace(tag);
        if (!lineage || !lineage->outdated()) return {};
        const Version::Function& old = *lineage->function;
        const auto stuck = [&](const Version::Function& at, std::string_view reason) {
            const std::string& path = lineage->version->path;
            // In generated code it is the origin's file, and only a compiler's own functions have none.
            if (const char* source = at.proto->source.c_str(); source[0] == '@')
                left_.closures.insert(
                    {path, fmt("{}:{}: {} {}", source + 1, at.proto->first_line, at.title(), reason)});
            left_.versions.insert(tag.version);
            return Plan();
        };
        if (lineage->fate == Fate::Kind::Ambiguous)
            return stuck(old, "that was here could have become any of several (it is ambiguous), so its "
                              "closures keep the old code");
        if (!lineage->successor)
            return stuck(
                old,
                "that was here is gone from the source, but the game still holds it; it keeps the old code");

        const Version::Function& fresh = *lineage->successor;
        Plan plan;
        for (std::size_t n = 0; n < fresh.file_locals.size(); ++n) {
            const std::string& name = fresh.proto->upvalues[n].name;
            const auto had = std::ranges::find(old.proto->upvalues, name, &Proto::Upvalue::name);
            const auto had_at = static_cast<std::size_t>(had - old.proto->upvalues.begin());
            const auto local = file_locals_.find(fresh.file_locals[n]);
            if (had != old.proto->upvalues.end() && old.file_locals[had_at] == fresh.file_locals[n])
                plan.upvalues.push_back({static_cast<int>(had_at) + 1});
            else if (local != file_locals_.end())
                plan.upvalues.push_back({0, local->second});
            else
                return stuck(
                    fresh,
                    fmt("now captures '{}', which its existing closures lack, so they keep the old code",
                        name));
        }
        push_closure_maker(L, *fresh.proto);
        plan.maker = keep_top();
        lua_pop(L, 1);
        return plan;
    }

    Transaction& t_;
    Heap& heap_;
    const std::map<std::string_view, Value>& file_locals_;
    lua_State* L;
    StackGuard guard_;
    CollectorPause pause_;
    int pending_,
        made_; ///< Tables on the stack: objects still to walk, and those that are referred to by number.
    std::uint32_t pending_count_ = 0, made_count_ = 0;
    PointerMap seen_; ///< With the number of an object's replacement, or 0.
    std::map<Tag, Plan> plans_;
    Leftovers left_;
};

} // namespace

Leftovers swap_code(Transaction& transaction, const std::map<std::string_view, Value>& file_locals) {
    return Swapper(transaction, file_locals).run();
}

} // namespace molt::lua
