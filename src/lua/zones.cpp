#include "lua/zones.h"

#include "core/profiler.h"
#include "lua/arguments.h"

namespace molt::lua {
namespace {

constexpr const char* zone_class = "Zone";

/// The upvalue after the signature: a zone that is none, for when there is no profile.
constexpr int no_zone = lua_upvalueindex(2);

Profiler& profiler(lua_State* L) {
    return Vm::of(L).engine().profiler();
}

Profiler::ZoneId& push_zone(lua_State* L) {
    auto* id = new (lua_newuserdatauv(L, sizeof(Profiler::ZoneId), 0)) Profiler::ZoneId();
    luaL_setmetatable(L, zone_class);
    return *id;
}

int close_zone(lua_State* L) {
    if (profiler(L).active())
        profiler(L).end(*static_cast<Profiler::ZoneId*>(luaL_checkudata(L, 1, zone_class)));
    return 0;
}

/// All but the zone, which Lua then closes.
int results(lua_State* L, int, lua_KContext) {
    return lua_gettop(L) - 1;
}

int zone(lua_State* L) {
    const int count = lua_gettop(L);
    const bool begun = guarded(L, [&] {
        const auto name = argument<std::string_view>(L, 1);
        if (count > 1) argument<api::Callback>(L, 2);
        if (!profiler(L).active()) return 0;
        Profiler::ZoneId& id = push_zone(L);
        id = profiler(L).begin(name, Profiler::Owner::Game);
        return 1;
    });
    if (!begun) lua_pushvalue(L, no_zone);
    if (count == 1) return 1;
    lua_replace(L, 1);
    if (begun) lua_toclose(L, 1);
    lua_callk(L, count - 2, LUA_MULTRET, 0, results);
    return results(L, LUA_OK, 0);
}

} // namespace

void provide_zone(lua_State* L, std::string_view signature) {
    luaL_newmetatable(L, zone_class);
    lua_pushcfunction(L, close_zone);
    lua_setfield(L, -2, "__close");
    lua_pushstring(L, zone_class);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);

    push(L, signature);
    push_zone(L);
    lua_pushcclosure(L, zone, 2);
    lua_setfield(L, -2, "zone");
}

} // namespace molt::lua
