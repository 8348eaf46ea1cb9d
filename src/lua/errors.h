#pragma once

// Where errors cross between C++ and Lua.

#include "lua/stack.h"
#include "runtime/script_error.h"

#include <optional>

namespace molt::lua {

class Vm;

/// An argument that a call can't take. `problem` reads on from its name: "must be a number, not nil".
struct BadArgument {
    int position = 0;
    std::string problem;
};

struct Position {
    std::string_view file;
    int line = 0;
};

/// The "file:line:" that a message starts with.
[[nodiscard]] std::optional<Position> position_in(std::string_view message);

/// "file:line: " of the innermost Lua code running on `thread`, or "".
[[nodiscard]] std::string where(lua_State* thread);

/// The error whose value is on top of `L`, with the traceback of `thread`.
[[nodiscard]] ScriptError describe_error(lua_State* L, lua_State* thread);

/// Looks up the line that the error's message starts with.
void add_source_line(ScriptError& error, const Vm& vm);

/// Pushes the exception being handled as a Lua error value.
void push_exception(lua_State* L);

/// Runs the body of a C function, and raises what it throws as a Lua error. The function's first upvalue
/// is its signature, such as "gfx.rect(x, y)", from which the message names the call and the argument.
int guarded(lua_State* L, const auto& body) {
    try {
        return body();
    } catch (...) {
        push_exception(L);
    }
    return lua_error(L); // only now is nothing left to unwind
}

/// Pushes `method` of `object` as a guarded Lua function.
template <auto method, class T>
void push_method(lua_State* L, std::string_view signature, T& object) {
    push(L, signature);
    lua_pushlightuserdata(L, &object);
    const lua_CFunction function = [](lua_State* thread) {
        T& self = *static_cast<T*>(lua_touserdata(thread, lua_upvalueindex(2)));
        return guarded(thread, [&] { return (self.*method)(thread); });
    };
    lua_pushcclosure(L, function, 2);
}

/// Makes `method` of `object` the function that `signature` names, in the table on top of the stack.
template <auto method, class T>
void set_method(lua_State* L, std::string_view signature, T& object) {
    const std::string_view name = signature.substr(0, signature.find('('));
    push(L, name.substr(name.find_last_of(".:") + 1));
    push_method<method>(L, signature, object);
    lua_rawset(L, -3);
}

} // namespace molt::lua
