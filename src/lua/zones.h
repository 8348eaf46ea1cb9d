#pragma once

#include "lua/stack.h"

namespace molt::lua {

/// Makes `molt.profile.zone`, which has this signature, in the table on top of the stack.
void provide_zone(lua_State* L, std::string_view signature);

} // namespace molt::lua
