#include "lua/library/finalizers.h"

#include "lua/collector.h"
#include "lua/vm.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

/// By which the registry has a list of pairs of a function and its object, while any are waiting; a mark
/// while one is running; and an object that goes only with the state.
constexpr char waiting_key = 'w', busy_key = 'b', last_key = 'l';

/// What the collector is charged for a script's object that has one, in bytes. Its coroutine is half of that.
constexpr std::ptrdiff_t finalizer_charge = 2048;

/// Calls a function with the `count` arguments above it, and leaves one value in their place.
void call_in_coroutine(lua_State* L, int count) {
    // Finalizers run with hooks off, out of the watchdog's reach, but a coroutine has them on.
    lua_State* thread = lua_newthread(L);
    lua_insert(L, -count - 2);
    if (!lua_checkstack(thread, count + 1)) luaL_error(L, "too many arguments");
    lua_xmove(L, thread, count + 1);
    Vm& vm = Vm::of(L);
    int results = 0;
    const int status = vm.resume(thread, L, count, results);
    if (status != LUA_OK && status != LUA_YIELD && lua_isstring(thread, -1))
        vm.engine().log().warn(fmt("{} (in a finalizer)", view(thread, -1)));
}

/// Whether the running finalizer has come between two of a script's own instructions, or the state is
/// closing.
bool may_run_here(lua_State* L) {
    const Vm& vm = Vm::of(L);
    if (!vm.collector) return true;
    lua_Debug interrupted;
    return L == vm.running() && lua_getstack(L, 1, &interrupted) && lua_getinfo(L, "S", &interrupted) &&
           interrupted.what[0] != 'C';
}

/// Its upvalue is the script's function.
int finalize(lua_State* L) {
    if (lua_gettop(L) != 1 || lua_gc(L, LUA_GCISRUNNING) >= 0) { // a script has called it
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        call_in_coroutine(L, lua_gettop(L) - 1);
        return 0;
    }
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &waiting_key);
    }
    const auto count = static_cast<lua_Integer>(lua_rawlen(L, -1));
    lua_createtable(L, 2, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 2);
    lua_rawseti(L, -2, count + 1);
    if (may_run_here(L)) run_finalizers(L);
    return 0;
}

} // namespace

void open_finalizers(lua_State* L) {
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    lua_pushcfunction(L, [](lua_State* thread) {
        run_finalizers(thread);
        return 0;
    });
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &last_key);
}

void guard_finalizer(lua_State* L, int index, int key) {
    const int top = lua_gettop(L);
    lua_pushvalue(L, key);
    const bool has_one = lua_rawget(L, index) == LUA_TFUNCTION;
    if (Collector* collector = Vm::of(L).collector; collector && has_one) collector->charge(finalizer_charge);
    if (has_one && lua_tocfunction(L, -1) != finalize) {
        lua_pushcclosure(L, finalize, 1);
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        lua_rawset(L, index);
    }
    lua_settop(L, top);
}

void run_finalizers(lua_State* L) {
    const int top = lua_gettop(L), waiting = top + 1, next = top + 3;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key) != LUA_TNIL &&
        lua_rawgetp(L, LUA_REGISTRYINDEX, &busy_key) == LUA_TNIL) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &waiting_key);
        lua_pushboolean(L, 1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &busy_key);
        for (lua_Integer i = 1; lua_rawgeti(L, waiting, i) != LUA_TNIL; ++i, lua_settop(L, next - 1)) {
            lua_rawgeti(L, next, 1);
            lua_rawgeti(L, next, 2);
            call_in_coroutine(L, 1);
        }
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &busy_key);
    }
    lua_settop(L, top);
}

} // namespace molt::lua
