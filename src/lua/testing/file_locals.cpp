#include "lua/testing/file_locals.h"

#include "core/error.h"
#include "core/suggest.h"
#include "lua/compile.h"
#include "lua/convert.h"
#include "lua/errors.h"
#include "lua/reload/version.h"

namespace molt::lua {

void FileLocals::push_chunk(lua_State* L, const std::string& path, const std::string& text) {
    Version(L, 0, path, text).push_chunk(L);
    push_method<&File::keep>(L, "molt.keep()", files_.try_emplace(path, path).first->second);
    set_upvalue(L, keeper_name);
}

void FileLocals::push_view(lua_State* L, const std::string& path) {
    const auto found = files_.find(path);
    if (found == files_.end()) {
        std::vector<std::string_view> paths;
        paths.reserve(files_.size());
        for (const auto& [known, file] : files_) paths.emplace_back(known);
        const std::string with_ending = path + ".lua";
        fail("the game has not loaded \"{}\"{}", path,
             suggestion(files_.contains(with_ending) ? with_ending : path, paths));
    }
    if (!found->second.has_run)
        fail("{} has not run to its end, or is too near one of Lua's limits to show its locals", path);
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    push_method<&File::get>(L, "Test:locals(locals, name)", found->second);
    lua_setfield(L, -2, "__index");
    push_method<&File::set>(L, "Test:locals(locals, name, value)", found->second);
    lua_setfield(L, -2, "__newindex");
    push(L, "locals");
    lua_setfield(L, -2, "__name");
    lua_setmetatable(L, -2);
}

int FileLocals::File::keep(lua_State* L) {
    if (!lua_isfunction(L, 1) || lua_iscfunction(L, 1)) return 0;
    has_run = true;
    for (int n = 1; const char* name = lua_getupvalue(L, 1, n); ++n) {
        lua_pop(L, 1);
        if (std::string_view(name) == "_ENV") continue;
        lua_pushvalue(L, 1);
        locals[name] = {Anchor(L), n};
    }
    return 0;
}

int FileLocals::File::push_probe(lua_State* L) const {
    if (lua_type(L, 2) != LUA_TSTRING) fail("a local's name must be a string, not {}", describe(L, 2));
    const auto found = locals.find(view(L, 2));
    if (found == locals.end()) {
        std::vector<std::string_view> names;
        names.reserve(locals.size());
        for (const auto& [name, local] : locals) names.emplace_back(name);
        fail("{} has no file-level local \"{}\"{}", path, view(L, 2), suggestion(view(L, 2), names));
    }
    found->second.probe.push(L);
    return found->second.upvalue;
}

int FileLocals::File::get(lua_State* L) const {
    const int upvalue = push_probe(L);
    lua_getupvalue(L, -1, upvalue);
    return 1;
}

int FileLocals::File::set(lua_State* L) const {
    lua_settop(L, 3);
    const int upvalue = push_probe(L);
    lua_pushvalue(L, 3);
    lua_setupvalue(L, -2, upvalue);
    return 0;
}

} // namespace molt::lua
