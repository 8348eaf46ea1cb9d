#include "lua/errors.h"

#include "core/api.h"
#include "lua/generated.h"
#include "lua/hints.h"
#include "lua/vm.h"

#include <charconv>

namespace molt::lua {
namespace {

constexpr std::size_t longest_message = 64 << 10;
/// Looking up a level takes as long as its depth.
constexpr int levels_searched = 64;

std::string message_of(lua_State* L) {
    if (lua_isstring(L, -1)) {
        lua_pushvalue(L, -1);
    } else if (luaL_getmetafield(L, -1, "__tostring") != LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_pcall(L, 1, 1, 0);
    } else if (lua_istable(L, -1)) {
        raw_field(L, -1, "message");
    } else {
        lua_pushnil(L);
    }
    std::string message = lua_isstring(L, -1)
                              ? std::string(view(L, -1).substr(0, longest_message))
                              : fmt("an error was raised with a {} value", luaL_typename(L, -2));
    lua_pop(L, 1);
    return message;
}

/// Lua's traceback, less the lines about Molt's own plumbing.
std::string traceback(lua_State* L, lua_State* thread) {
    luaL_traceback(L, thread, nullptr, thread == L ? 1 : 0);
    std::string tidy;
    for (std::string_view rest = view(L, -1); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line == "\t[C]: in ?" || line.starts_with(fmt("\t{}: ", library_name))) continue;
        tidy += line.starts_with('\t') ? fmt("\n  {}", line.substr(1)) : std::string(line);
    }
    lua_pop(L, 1);
    return tidy.find('\n') == std::string::npos ? "" : tidy;
}

std::string explain(lua_State* L, const api::Names& names, const BadArgument& bad) {
    const bool method = !names.parameters.empty() && names.parameters[0] == "self";
    const auto index = static_cast<std::size_t>(bad.position - 1);
    if (method && index == 0)
        return fmt("the object {}{}", bad.problem,
                   bad.problem.starts_with("must") ? "; call it with a colon" : "");
    const int shown = bad.position - (method ? 1 : 0);
    const std::string_view hint = method ? "" : colon_hint(L);
    if (index >= names.parameters.size()) return fmt("argument {} {}{}", shown, bad.problem, hint);
    return fmt("argument {} ({}) {}{}", shown, names.parameters[index], bad.problem, hint);
}

} // namespace

std::optional<Position> position_in(std::string_view message) {
    message = message.substr(0, message.find('\n'));
    for (std::size_t colon = 0; (colon = message.find(':', colon + 1)) != std::string_view::npos;) {
        Position position{message.substr(0, colon)};
        const char* end = message.data() + message.size();
        const char* after = std::from_chars(message.data() + colon + 1, end, position.line).ptr;
        if (position.line > 0 && after != end && *after == ':') return position;
    }
    return std::nullopt;
}

std::string where(lua_State* thread) {
    lua_Debug frame;
    for (int level = 0; level < levels_searched && lua_getstack(thread, level, &frame); ++level) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.currentline > 0)
            return fmt("{}:{}: ", static_cast<const char*>(frame.short_src), frame.currentline);
    }
    return {};
}

ScriptError describe_error(lua_State* L, lua_State* thread) {
    std::string message = message_of(L);
    if (message.starts_with(fmt("{}:", library_name))) message.erase(0, message.find(' ') + 1);
    message += api_hint(L, message);
    ScriptError error(position_in(message) ? message : where(thread) + message);
    error.traceback = traceback(L, thread);
    return error;
}

void add_source_line(ScriptError& error, const Vm& vm) {
    const std::optional<Position> position = position_in(error.what());
    if (position && vm.source_of) error.show_line(vm.source_of(position->file), position->line);
}

void push_exception(lua_State* L) {
    const api::Names names(view(L, lua_upvalueindex(1)));
    std::string problem;
    try {
        throw;
    } catch (const ScriptError& error) {
        Vm::of(L).push_again(L, error);
        return;
    } catch (const Exit&) {
        problem = "the game has ended";
    } catch (const BadArgument& bad) {
        problem = explain(L, names, bad);
    } catch (const std::bad_alloc&) {
        problem = "out of memory";
    } catch (const std::exception& error) {
        problem = std::string_view(error.what()).substr(0, longest_message);
    }
    push(L, fmt("{}{}: {}{}", where(L), names.call, problem, loader_hint(problem)));
}

} // namespace molt::lua
