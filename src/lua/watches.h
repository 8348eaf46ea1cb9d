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
    /// Call it after a reload. What was given in the latest frame is most likely given in every one, so it
    /// goes unless the new code gives it again.
    void edited();

private:
    /// Ties a top level's watch to its source: a refused save puts the old value back, and an edit can remove
    /// it.
    void declare(lua_State* L, const std::string& name);

    Vm& vm_;
};

} // namespace molt::lua
