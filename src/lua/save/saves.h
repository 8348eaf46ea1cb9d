#pragma once

#include "lua/stack.h"

namespace molt::lua {

class Sandbox;
class Vm;

/// The calls of `molt.save` that take or make a table.
class Saves {
public:
    Saves(Vm& vm, Sandbox& sandbox) : vm_(vm), sandbox_(sandbox) {}

    /// Adds the call to the table on top of the stack, if it is one of these.
    bool provide(std::string_view signature);
    /// Whether the game has made any of them.
    [[nodiscard]] bool used() const { return used_; }

private:
    int read(lua_State* L);
    int write(lua_State* L);

    Vm& vm_;
    Sandbox& sandbox_;
    bool used_ = false;
};

} // namespace molt::lua
