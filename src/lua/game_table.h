#pragma once

#include "core/log.h"
#include "lua/stack.h"
#include "runtime/settings.h"

namespace molt::lua {

/// Pops what the script `path` returned, and lays the settings in it over `defaults`.
/// Throws if it is not a table or nil, or if a setting or a callback is of the wrong kind.
[[nodiscard]] Settings read_game_table(lua_State* L, std::string_view path, std::string_view source,
                                       Settings defaults, const Log& log);

/// Whether the value on top of the stack can be called.
[[nodiscard]] bool callable(lua_State* L);

/// `defaults`, with the `id`, `unsafe` and `time_limit` that `source` is evidently going to return.
[[nodiscard]] Settings foresee_settings(std::string_view source, Settings defaults);

} // namespace molt::lua
