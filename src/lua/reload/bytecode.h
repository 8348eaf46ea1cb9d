#pragma once

#include "lua/stack.h"

#include <cstdint>
#include <vector>

// Lua's API can't make a closure of an inner function, or say which function a closure is of. Both
// become possible by taking a dumped chunk apart and loading pieces of it. This file alone knows the
// format, which is fixed for a minor version of Lua.

namespace molt::lua {

/// One compiled function.
struct Proto {
    struct Upvalue {
        std::string name;
        bool in_stack = false; ///< A local of the enclosing function, rather than one of its upvalues.
        std::uint8_t index = 0, kind = 0;
    };
    struct Constant {
        std::uint8_t type = 0;
        std::string bytes;
    };
    struct Local {
        std::string name;
        std::uint64_t from = 0, to = 0;
    };

    std::uint64_t first_line = 0, last_line = 0;
    std::string frame; ///< The counts of parameters and registers, and flags.
    std::string code;
    std::vector<Constant> constants;
    std::vector<Upvalue> upvalues;
    std::vector<Proto> children; ///< In the order of the source.
    std::string source;          ///< What lua_getinfo gives as `source`.
    std::string line_steps, line_marks;
    std::vector<Local> locals;

    /// Makes tracebacks call this the main chunk. It must start on the first line.
    void make_main();
};

/// The line of each instruction.
[[nodiscard]] std::vector<int> lines_of(const Proto& proto);
/// With none, the function is as if stripped of them.
void set_lines(Proto& proto, const std::vector<int>& lines);

/// Turns its tail calls into plain ones.
void keep_frames(Proto& proto);

/// The Lua function on top of the stack, as lua_dump writes it.
[[nodiscard]] std::string dump(lua_State* L);
[[nodiscard]] Proto read_proto(lua_State* L);

/// `proto` as a chunk of its own.
[[nodiscard]] std::string write_proto(lua_State* L, const Proto& proto);

/// Pushes a closure of such a chunk, whose upvalues are new and nil but for the first, which is the globals.
void push_closure(lua_State* L, std::string_view chunk);

/// Pushes a function that returns a new closure of `proto` each time. The caller joins its upvalues.
void push_closure_maker(lua_State* L, Proto proto);

} // namespace molt::lua
