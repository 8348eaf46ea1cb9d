#include "lua/library/finalizers.h"

#include "lua/collector.h"
#include "lua/vm.h"
#include "runtime/engine.h"

namespace molt::lua {
namespace {

/// By which the registry has a list of the objects that are waiting, while any are; a mark while a finalizer
/// is running; and the keeper, an object that goes only with the state.
constexpr char waiting_key = 'w', busy_key = 'b', keeper_key = 'k';

/// The keeper's user values. A reload doesn't look there, so it never moves a sentinel to another object.
enum Kept : std::uint8_t { Sentinels = 1, SentinelClass };

/// What the collector is charged for a script's object that has one, in bytes. Its coroutine is half of that.
constexpr std::ptrdiff_t finalizer_charge = 2048;

/// The keeper's memory: how many sentinels there are, and the most that their table has had.
struct Census {
    int alive = 0, most = 0;
};

Census& census_of(lua_State* L) {
    const StackGuard guard(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keeper_key);
    return *static_cast<Census*>(lua_touserdata(L, -1));
}

void push_kept(lua_State* L, Kept which) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keeper_key);
    lua_getiuservalue(L, -1, which);
    lua_remove(L, -2);
}

void push_class(lua_State* L, lua_CFunction finalizer) {
    lua_newtable(L);
    lua_pushcfunction(L, finalizer);
    lua_setfield(L, -2, "__gc");
}

/// Calls the `__gc` that the object on top of the stack has now. It may leave values above that.
void call_finalizer(lua_State* L) {
    const int object = lua_gettop(L);
    // From here on it can be given another sentinel.
    push_kept(L, Sentinels);
    lua_pushvalue(L, object);
    lua_pushnil(L);
    lua_rawset(L, -3);
    --census_of(L).alive;

    if (luaL_getmetafield(L, object, "__gc") < LUA_TTABLE) return; // such as `true`, which held its place
    lua_pushvalue(L, object);
    // Finalizers run with hooks off, out of the watchdog's reach, but a coroutine has them on.
    lua_State* thread = lua_newthread(L);
    lua_insert(L, -3);
    lua_xmove(L, thread, 2);
    Vm& vm = Vm::of(L);
    int results = 0;
    const int status = vm.resume(thread, L, 1, results);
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

int on_sentinel_death(lua_State* L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &waiting_key);
    }
    lua_getiuservalue(L, 1, 1);
    lua_rawseti(L, -2, static_cast<lua_Integer>(lua_rawlen(L, -2)) + 1);
    if (may_run_here(L)) run_finalizers(L);
    return 0;
}

void give_sentinel(lua_State* L, int object) {
    const int sentinels = lua_gettop(L) + 1, sentinel = sentinels + 2;
    push_kept(L, Sentinels);
    lua_pushvalue(L, object);
    if (lua_rawget(L, sentinels) == LUA_TNIL) {
        lua_newuserdatauv(L, 0, 1);
        lua_pushvalue(L, object);
        lua_setiuservalue(L, sentinel, 1);
        lua_pushvalue(L, object);
        lua_pushvalue(L, sentinel);
        lua_rawset(L, sentinels);
        // Only now, since there may have been no memory to store it.
        push_kept(L, SentinelClass);
        lua_setmetatable(L, sentinel);
        Census& census = census_of(L);
        census.most = std::max(census.most, ++census.alive);
        if (Collector* collector = Vm::of(L).collector) collector->charge(finalizer_charge);
    }
    lua_settop(L, sentinels - 1);
}

/// Lua leaves a table at its largest size, and every cycle would go on looking through all of it.
void shrink_sentinels(lua_State* L) {
    constexpr int fewest = 1024, waste = 8;
    Census& census = census_of(L);
    if (census.most < fewest || census.alive > census.most / waste) return;
    const int keeper = lua_gettop(L) + 1, fresh = keeper + 1, old = keeper + 2;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keeper_key);
    push_weak_table(L, "k");
    push_kept(L, Sentinels);
    for (lua_pushnil(L); lua_next(L, old); lua_rawset(L, fresh)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_settop(L, fresh);
    lua_setiuservalue(L, keeper, Sentinels);
    lua_pop(L, 1);
    census.most = census.alive;
}

} // namespace

void open_finalizers(lua_State* L) {
    new (lua_newuserdatauv(L, sizeof(Census), 2)) Census;
    push_weak_table(L, "k");
    lua_setiuservalue(L, -2, Sentinels);
    push_class(L, on_sentinel_death);
    lua_setiuservalue(L, -2, SentinelClass);
    push_class(L, [](lua_State* thread) {
        run_finalizers(thread);
        return 0;
    });
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keeper_key);
}

void set_script_metatable(lua_State* L, int index) {
    const int object = lua_absindex(L, index), metatable = lua_gettop(L);
    const int key = metatable + 1, finalizer = metatable + 2;
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, key);
    const bool has_one = lua_istable(L, metatable) && lua_rawget(L, metatable) != LUA_TNIL;
    const auto set_finalizer = [&] {
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        lua_rawset(L, metatable);
    };
    if (has_one) {
        give_sentinel(L, object);
        // Lua looks for it only now. Nothing is allocated until it is back, so nothing else can see it gone.
        lua_pushnil(L);
        set_finalizer();
    }
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, object);
    if (has_one) {
        lua_pushvalue(L, finalizer);
        set_finalizer();
    }
    lua_settop(L, metatable - 1);
}

void run_finalizers(lua_State* L) {
    const int top = lua_gettop(L), waiting = top + 1, next = top + 3;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key) != LUA_TNIL &&
        lua_rawgetp(L, LUA_REGISTRYINDEX, &busy_key) == LUA_TNIL) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &waiting_key);
        lua_pushboolean(L, 1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &busy_key);
        for (lua_Integer i = 1; lua_rawgeti(L, waiting, i) != LUA_TNIL; ++i, lua_settop(L, next - 1))
            call_finalizer(L);
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &busy_key);
        shrink_sentinels(L);
    }
    lua_settop(L, top);
}

} // namespace molt::lua
