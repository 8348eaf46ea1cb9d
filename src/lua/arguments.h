#pragma once

#include "lua/convert_objects.h"
#include "lua/errors.h"
#include "runtime/engine.h"

namespace molt::lua {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// The argument at `position` of the running C function, which was given `count` of them.
template <class T>
[[gnu::always_inline]] inline T argument(lua_State* L, int position, int count) {
    if constexpr (is_optional<T>) {
        if (position > count) return std::nullopt; // spares hot calls a trip into Lua
    }
    try {
        return read<T>(L, position);
    } catch (BadValue& bad) {
        throw BadArgument{position, std::move(bad.problem)};
    }
}

template <class T>
T argument(lua_State* L, int position) {
    return argument<T>(L, position, lua_gettop(L));
}

/// Refuses arguments past the first `expected`, which are most often another engine's way of calling.
inline void refuse_extra_arguments(lua_State* L, int expected, int count) {
    for (int position = expected + 1; position <= count; ++position)
        if (!lua_isnil(L, position)) throw BadArgument{position, "is one too many"};
}

inline void refuse_at_top_level(Engine& engine) {
    if (engine.top_level().running()) [[unlikely]]
        fail("a file's top level runs again with every save, so this would too; "
             "move it into game.init or another callback, or wrap it in molt.once");
}

} // namespace molt::lua
