#pragma once

#include "lua/stack.h"

namespace molt::lua {

class Vm;

/// `molt.debug.watch`. It only keeps the value, which is put into words if the inspector asks. That runs no
/// script and makes no Lua object, so the game can't tell.
class Watches {
public:
    explicit Watches(Vm& vm);
    ~Watches();
    Watches(const Watches&) = delete;
    Watches& operator=(const Watches&) = delete;

    int watch(lua_State* L);

private:
    Vm& vm_;
};

} // namespace molt::lua
