#pragma once

#include "lua/stack.h"

#include <functional>

namespace molt::lua {

class Tasks;
class Vm;

/// Adds the call with this signature, which the VM provides itself, to the table on top of the stack.
using Provide = std::function<void(lua_State* L, std::string_view signature)>;

/// Makes the global `molt` from the declarations in api/.
void bind_api(Vm& vm, Tasks& tasks, const Provide& provide);

} // namespace molt::lua
