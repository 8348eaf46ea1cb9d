#pragma once

// Checked conversions between Lua values and the types that api/ is declared in. Lists and records are in
// convert_tables.h; objects, vectors and values of any shape are in convert_objects.h.

#include "core/api.h"
#include "core/color.h"
#include "lua/vm.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <variant>

namespace molt::lua {

/// A value of the wrong kind. `problem` reads on from the value's name: "must be a number, not nil".
struct BadValue {
    std::string problem;
};

/// For "must be a number, not ...".
[[nodiscard]] std::string describe(lua_State* L, int index);
/// "a, b, or c"
[[nodiscard]] std::string any_of(std::span<const std::string> forms);
[[noreturn]] void wrong(lua_State* L, int index, std::string_view wanted);

/// How well a value suits a type, when there are several to choose from.
enum class Fit {
    No,
    Loosely, ///< Of the right Lua type, so reading it would give the most useful error.
    Well,
};

constexpr Fit fit_if(bool well) {
    return well ? Fit::Well : Fit::No;
}

/// Has `push(L, value)` if scripts receive a T. If they pass one, it has `read(L, index)`,
/// `fit(L, index, lua_type)`, and `form()` for "must be ...".
///
/// A negative index is a table's item, which is about to be popped. A `read` whose result points into the
/// stack pushes a copy, and leaves that there until the call returns; it says so with `keeps`.
template <class T>
struct Convert;

template <class T>
inline constexpr bool keeps = requires { requires Convert<T>::keeps; };

/// A slot that holds the value at `index` until the call returns.
inline int keep(lua_State* L, int index) {
    if (index > 0) return index;
    lua_pushvalue(L, index);
    return lua_gettop(L);
}

template <class T>
T read(lua_State* L, int index) {
    return Convert<T>::read(L, index);
}

template <class T>
void push_value(lua_State* L, const T& value) {
    Convert<T>::push(L, value);
}

template <>
struct Convert<bool> {
    static std::string form() { return "true or false"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TBOOLEAN); }
    static bool read(lua_State* L, int index) {
        if (!lua_isboolean(L, index)) wrong(L, index, "true or false");
        return lua_toboolean(L, index) != 0;
    }
    static void push(lua_State* L, bool value) { lua_pushboolean(L, value ? 1 : 0); }
};

template <std::integral T>
struct Convert<T> {
    static std::string form() { return "a whole number"; }
    static Fit fit(lua_State* L, int index, int type) {
        int whole = 0;
        if (type == LUA_TNUMBER) lua_tointegerx(L, index, &whole);
        return fit_if(whole != 0);
    }
    static T read(lua_State* L, int index) {
        int whole = 0;
        const lua_Integer value = lua_tointegerx(L, index, &whole);
        if (!whole) wrong(L, index, "a whole number");
        if (!std::in_range<T>(value))
            wrong(L, index, std::is_unsigned_v<T> && value < 0 ? "0 or more" : "a smaller number");
        return static_cast<T>(value);
    }
    static void push(lua_State* L, T value) { lua_pushinteger(L, static_cast<lua_Integer>(value)); }
};

template <std::floating_point T>
struct Convert<T> {
    static std::string form() { return "a number"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TNUMBER); }
    static T read(lua_State* L, int index) {
        int number = 0;
        const lua_Number value = lua_tonumberx(L, index, &number);
        if (!number || !(std::abs(value) <= std::numeric_limits<T>::max())) [[unlikely]]
            wrong(L, index, number ? "a finite number" : "a number");
        return static_cast<T>(value);
    }
    static void push(lua_State* L, T value) {
        // Sizes and positions are floats, and a whole one should print as 640, not 640.0.
        if (std::is_same_v<T, float> && value == std::floor(value) && std::abs(value) < 1e9)
            lua_pushinteger(L, static_cast<lua_Integer>(value));
        else
            lua_pushnumber(L, value);
    }
};

template <class T>
    requires std::same_as<T, std::string_view> || std::same_as<T, std::string>
struct Convert<T> {
    static std::string form() { return "a string"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TSTRING); }
    static T read(lua_State* L, int index) {
        if (lua_type(L, index) != LUA_TSTRING) wrong(L, index, "a string");
        return T(view(L, index));
    }
    static void push(lua_State* L, std::string_view value) { lua::push(L, value); }
};

template <>
struct Convert<api::Text> {
    static constexpr bool keeps = true; // a number's digits exist only on the stack
    static std::string form() { return "a string or a number"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TSTRING || type == LUA_TNUMBER); }
    static api::Text read(lua_State* L, int index) {
        if (!lua_isstring(L, index)) wrong(L, index, "a string or a number");
        return {view(L, keep(L, index))};
    }
};

template <>
struct Convert<Color> {
    static std::string form();
    static Fit fit(lua_State* L, int index, int type);
    static Color read(lua_State* L, int index);
    static void push(lua_State* L, Color color);
};

template <>
struct Convert<api::PlainColor> {
    static void push(lua_State* L, api::PlainColor value);
};

template <>
struct Convert<api::Number> {
    static void push(lua_State* L, api::Number number) {
        if (number.value == std::floor(number.value) && std::abs(number.value) < 1e9)
            lua_pushinteger(L, static_cast<lua_Integer>(number.value));
        else
            lua_pushnumber(L, number.value);
    }
};

template <>
struct Convert<api::Callback> {
    static constexpr bool keeps = true;
    static std::string form() { return "a function"; }
    static Fit fit(lua_State*, int, int type) { return fit_if(type == LUA_TFUNCTION); }
    static api::Callback read(lua_State* L, int index);
};

[[nodiscard]] std::string choices_form(std::span<const std::string_view> choices);

template <api::IsEnum T>
struct Convert<T> {
    static constexpr const auto& values = api::Enum<T>::values;

    static std::string form() { return choices_form(values); }
    static Fit fit(lua_State* L, int index, int type) {
        return fit_if(type == LUA_TSTRING && std::ranges::find(values, view(L, index)) != values.end());
    }
    static T read(lua_State* L, int index) {
        const auto found =
            lua_type(L, index) == LUA_TSTRING ? std::ranges::find(values, view(L, index)) : values.end();
        if (found == values.end()) wrong(L, index, form());
        return static_cast<T>(found - values.begin());
    }
    static void push(lua_State* L, T value) { lua::push(L, values.at(static_cast<std::size_t>(value))); }
};

template <class T>
struct Convert<std::optional<T>> {
    static constexpr bool keeps = lua::keeps<T>;
    static std::string form() { return Convert<T>::form(); }
    static Fit fit(lua_State* L, int index, int type) {
        return type <= LUA_TNIL ? Fit::Well : Convert<T>::fit(L, index, type);
    }
    static std::optional<T> read(lua_State* L, int index) {
        if (lua_isnoneornil(L, index)) return std::nullopt;
        if constexpr (api::IsRecord<T>)
            return Convert<T>::read_optional(L, index);
        else
            return lua::read<T>(L, index);
    }
    static void push(lua_State* L, const std::optional<T>& value) {
        if (value)
            push_value(L, *value);
        else
            lua_pushnil(L);
    }
};

template <class... T>
struct Convert<std::variant<T...>> {
    using Variant = std::variant<T...>;
    static constexpr bool keeps = (lua::keeps<T> || ...);

    static std::string form() { return any_of(std::array{Convert<T>::form()...}); }
    static Fit fit(lua_State* L, int index, int type) {
        return std::max({Convert<T>::fit(L, index, type)...});
    }
    static Variant read(lua_State* L, int index) {
        return first<Fit::Well, T...>(L, index, lua_type(L, index));
    }
    static void push(lua_State* L, const Variant& value) {
        std::visit([L](const auto& held) { push_value(L, held); }, value);
    }

private:
    template <Fit wanted, class Next, class... Rest>
    static Variant first(lua_State* L, int index, int type) {
        if (Convert<Next>::fit(L, index, type) == wanted)
            return Variant(std::in_place_type<Next>, lua::read<Next>(L, index));
        if constexpr (sizeof...(Rest) > 0)
            return first<wanted, Rest...>(L, index, type);
        else if constexpr (wanted == Fit::Well)
            return first<Fit::Loosely, T...>(L, index, type);
        else
            wrong(L, index, form());
    }
};

} // namespace molt::lua
