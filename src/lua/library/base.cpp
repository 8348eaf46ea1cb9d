// Nothing in this file owns anything, so it raises Lua errors directly.

#include "lua/library/base.h"

#include "lua/collector.h"
#include "lua/library/finalizers.h"
#include "lua/vm.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

/// Runs the function that this one replaces, which is its first upvalue, on the same arguments.
int call_original(lua_State* L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void wrap(lua_State* L, const char* name, lua_CFunction replacement) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, replacement, 1);
    lua_setfield(L, -2, name);
}

// The watchdog has to know which coroutine is running, so all ways into one go through the Vm.

/// Resumes `thread` with the top `count` values. Returns the number of results, or -1 with an error on top.
int resume_with(lua_State* L, lua_State* thread, int count) {
    if (!lua_checkstack(thread, count)) luaL_error(L, "too many arguments to resume");
    lua_xmove(L, thread, count);
    int results = 0;
    const int status = Vm::of(L).resume(thread, L, count, results);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    luaL_checkstack(L, results + 1, "too many results to resume");
    lua_xmove(thread, L, results);
    return results;
}

int resume(lua_State* L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    const int results = resume_with(L, lua_tothread(L, 1), lua_gettop(L) - 1);
    const int returned = results < 0 ? 2 : results + 1;
    lua_pushboolean(L, results >= 0 ? 1 : 0);
    lua_insert(L, -returned);
    return returned;
}

int resume_wrapped(lua_State* L) {
    lua_State* thread = lua_tothread(L, lua_upvalueindex(1));
    const int results = resume_with(L, thread, lua_gettop(L));
    if (results >= 0) return results;
    if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD) {
        Vm::of(L).close_thread(thread, L);
        lua_xmove(thread, L, 1);
    }
    return lua_error(L);
}

int wrap_coroutine(lua_State* L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State* thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

int close_coroutine(lua_State* L) {
    lua_State* thread = lua_tothread(L, 1);
    // Closing itself jumps straight out of a coroutine, over any of the engine's frames on the way.
    if ((lua_isnone(L, 1) || thread == L) && !lua_isyieldable(L))
        return luaL_error(L, "this coroutine can't close itself from here");
    if (!thread || lua_status(thread) == LUA_OK)
        return call_original(L); // no code of another thread will run
    const bool closed = Vm::of(L).close_thread(thread, L) == LUA_OK;
    lua_pushboolean(L, closed ? 1 : 0);
    if (!closed) lua_xmove(thread, L, 1);
    return closed ? 1 : 2;
}

/// A handler for the watchdog's error would run with hooks off, and so could hang.
int handle_unless_unwinding(lua_State* L) {
    if (Vm::of(L).unwinding()) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

int protected_call(lua_State* L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_unwinding, 1);
    lua_replace(L, 2);
    return call_original(L);
}

/// Whether `setmetatable` has been given a table with none, and one in which Lua knows there is no `__gc`.
bool is_plain_instance(lua_State* L) {
    if (layout::top(L) != 2) return false;
    const layout::Slot &object = *layout::slot(L, 1), &metatable = *layout::slot(L, 2);
    return object.tag == layout::Tag::Table && metatable.tag == layout::Tag::Table &&
           !object.table->metatable && (metatable.table->lacks & layout::Table::gc);
}

int set_metatable(lua_State* L) {
    if (is_plain_instance(L)) {
        lua_setmetatable(L, 1);
        return 1;
    }
    if (!lua_istable(L, 1) || !lua_istable(L, 2) || luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return call_original(L); // which fails, unless it takes a metatable away
    lua_settop(L, 2);
    set_script_metatable(L, 1);
    return 1;
}

/// For `debug.setmetatable`.
int set_any_metatable(lua_State* L) {
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    lua_settop(L, 2);
    if (lua_istable(L, 1))
        set_script_metatable(L, 1);
    else
        lua_setmetatable(L, 1);
    return 1;
}

/// Bytecode isn't checked, and can corrupt the VM.
int load_text(lua_State* L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return call_original(L);
}

/// Hides the tag that live reload keeps in `source`.
int get_info(lua_State* L) {
    const int results = call_original(L);
    if (lua_istable(L, -1)) {
        if (lua_getfield(L, -1, "source") == LUA_TSTRING)
            lua_pushstring(L, lua_tostring(L, -1));
        else
            lua_pushnil(L);
        lua_setfield(L, -3, "source");
        lua_pop(L, 1);
    }
    return results;
}

int collect_garbage(lua_State* L) {
    Collector* collector = Vm::of(L).collector;
    const std::string_view option = luaL_optstring(L, 1, "collect");
    if (collector && (option == "param" || option == "generational")) collector->stop_pacing();
    if (!collector || (option != "collect" && option != "step")) return call_original(L);
    return collector->time([L] {
        const int results = call_original(L);
        run_finalizers(L);
        return results;
    });
}

int write_unless_unseen(lua_State* L) {
    if (!Vm::of(L).engine().unseen()) return call_original(L);
    lua_getfield(L, LUA_REGISTRYINDEX, "_IO_output");
    if (static_cast<luaL_Stream*>(lua_touserdata(L, -1))->f == stdout) return 1;
    lua_pop(L, 1);
    return call_original(L);
}

int write_file_unless_unseen(lua_State* L) {
    if (!Vm::of(L).engine().unseen()) return call_original(L);
    const auto* stream = static_cast<luaL_Stream*>(luaL_testudata(L, 1, LUA_FILEHANDLE));
    if (!stream || (stream->f != stdout && stream->f != stderr)) return call_original(L);
    lua_settop(L, 1);
    return 1;
}

/// For a recording. Its second upvalue is the set of places that it has warned of.
int watchful_pairs(lua_State* L) {
    constexpr int warned = lua_upvalueindex(2);
    const int count = lua_gettop(L);
    if (!lua_istable(L, 1) || luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_settop(L, count);
        return call_original(L);
    }
    int type = LUA_TNIL;
    for (lua_pushnil(L); type < LUA_TTABLE && lua_next(L, 1); lua_pop(L, 1)) type = lua_type(L, -2);
    lua_settop(L, count);
    if (type < LUA_TTABLE) return call_original(L);
    luaL_where(L, 1);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, warned) == LUA_TNIL) {
        lua_pushfstring(L,
                        "%spairs over a table with a %s as a key goes in another order in each run, so this "
                        "recording may not replay; keep those keys in a list",
                        lua_tostring(L, -2), type == LUA_TUSERDATA ? "handle" : lua_typename(L, type));
        Vm::of(L).engine().log().warn(view(L, -1));
        lua_pushvalue(L, count + 1);
        lua_pushboolean(L, 1);
        lua_rawset(L, warned);
    }
    lua_settop(L, count);
    return call_original(L);
}

} // namespace

void open_libraries(lua_State* L) {
    const StackGuard guard(L);
    luaL_openlibs(L);
    open_finalizers(L);

    lua_pushglobaltable(L);
    wrap(L, "xpcall", protected_call);
    wrap(L, "load", load_text);
    wrap(L, "setmetatable", set_metatable);
    wrap(L, "collectgarbage", collect_garbage);
    if (!Vm::of(L).engine().options().record.empty()) {
        lua_getfield(L, -1, "pairs");
        lua_newtable(L);
        lua_pushcclosure(L, watchful_pairs, 2);
        lua_setfield(L, -2, "pairs");
    }

    lua_getglobal(L, "coroutine");
    wrap(L, "resume", resume);
    wrap(L, "wrap", wrap_coroutine);
    wrap(L, "close", close_coroutine);

    lua_getglobal(L, "io");
    wrap(L, "write", write_unless_unseen);
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_getfield(L, -1, "__index");
    wrap(L, "write", write_file_unless_unseen);

    lua_getglobal(L, "table");
    wrap(L, "sort", stable_sort);

    lua_getglobal(L, "debug");
    wrap(L, "getinfo", get_info);
    wrap(L, "setmetatable", set_any_metatable);
}

} // namespace molt::lua
