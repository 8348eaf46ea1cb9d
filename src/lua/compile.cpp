#include "lua/compile.h"

#include "core/utf8.h"
#include "lua/errors.h"
#include "lua/generated.h"
#include "lua/reload/bytecode.h"

namespace molt::lua {

std::string script_text(std::string_view bytes) {
    std::string text = decode_text_file(bytes);
    if (text.starts_with('#')) text.insert(0, "--");
    return text;
}

void compile(lua_State* L, std::string_view path, std::string_view text) {
    if (text.size() > max_script_size)
        throw ScriptError(fmt("{}: a script can have at most {} MiB", path, max_script_size >> 20));
    if (text.starts_with(failed_header)) throw ScriptError(std::string(text.substr(text.find('\n') + 1)));
    if (luaL_loadbufferx(L, text.data(), text.size(), fmt("@{}", path).c_str(), "t") == LUA_OK) {
        if (!text.starts_with(generated_header)) return;
        Proto chunk = read_proto(L);
        lua_pop(L, 1);
        trace_to_origins(chunk, text);
        push_closure(L, write_proto(L, chunk));
        return;
    }
    const std::string message(view(L, -1));
    lua_pop(L, 1);
    const std::optional<Position> position = position_in(message);
    if (const auto origin = position ? origin_of_line(text, position->line) : std::nullopt)
        throw ScriptError(fmt("{}:{}: Lua refuses what this was compiled to:{}", origin->file, origin->line,
                              message.substr(message.find(':', position->file.size() + 1) + 1)));
    ScriptError error(position ? message : fmt("{}: {}", path, message));
    if (position) error.show_line(text, position->line);
    throw std::move(error);
}

void set_upvalue(lua_State* L, std::string_view name) {
    for (int n = 1; const char* found = lua_getupvalue(L, -2, n); ++n) {
        lua_pop(L, 1);
        if (name != found) continue;
        lua_setupvalue(L, -2, n);
        return;
    }
    lua_pop(L, 1);
}

} // namespace molt::lua
