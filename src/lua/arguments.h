#pragma once

#include "lua/errors.h"
#include "lua/quick.h"
#include "runtime/engine.h"

namespace molt::lua {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
struct WithoutOptional : std::type_identity<T> {};
template <class T>
struct WithoutOptional<std::optional<T>> : std::type_identity<T> {};

template <class T>
[[gnu::noinline]] T convert_argument(lua_State* L, int position) {
    try {
        return read<T>(L, position);
    } catch (BadValue& bad) {
        throw BadArgument{position, std::move(bad.problem)};
    }
}

/// The argument at `position` of the running C function, which was given `count` of them.
template <class T>
[[gnu::always_inline]] inline T argument(lua_State* L, int position, int count) {
    if constexpr (is_optional<T>) {
        if (position > count) return std::nullopt;
    }
    using Given = WithoutOptional<T>::type;
    if constexpr (ReadsQuickly<Given>) {
        const layout::Slot* slot = layout::slot(L, position);
        if (Given value{}; slot && Quick<Given>::read(L, *slot, value)) [[likely]]
            return value;
        if constexpr (is_optional<T>) {
            if (!slot || slot->tag == layout::Tag::Nil) return std::nullopt;
        }
        return convert_argument<Given>(L, position);
    } else {
        return convert_argument<T>(L, position);
    }
}

template <class T>
T argument(lua_State* L, int position) {
    return argument<T>(L, position, layout::top(L));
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
