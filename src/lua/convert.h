#pragma once

// Checked conversions between Lua values and the types that api/ is declared in.

#include "core/api.h"
#include "core/color.h"
#include "lua/vm.h"

#include <cmath>
#include <limits>
#include <span>
#include <variant>

namespace molt::lua {

/// A value of the wrong kind. `problem` reads on from the value's name: "must be a number, not nil".
struct BadValue {
    std::string problem;
};

[[noreturn]] void wrong(lua_State* L, int index, std::string_view wanted);
[[noreturn]] void unknown_choice(lua_State* L, int index, std::span<const std::string_view> choices);
[[noreturn]] void unknown_option(lua_State* L, int key, std::span<const std::string_view> options);
/// Throws `bad` again as being about `part` of a table.
[[noreturn]] void wrong_part(const BadValue& bad, std::string_view part);

/// Has `read(L, index)` if scripts pass a T, and `push(L, value)` if they receive one.
template <class T>
struct Convert;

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
    static bool read(lua_State* L, int index) {
        if (!lua_isboolean(L, index)) wrong(L, index, "true or false");
        return lua_toboolean(L, index) != 0;
    }
    static void push(lua_State* L, bool value) { lua_pushboolean(L, value ? 1 : 0); }
};

template <std::integral T>
struct Convert<T> {
    static T read(lua_State* L, int index) {
        int whole = 0;
        const lua_Integer value = lua_tointegerx(L, index, &whole);
        if (!whole) wrong(L, index, "a whole number");
        if (!std::in_range<T>(value)) wrong(L, index, "a smaller number");
        return static_cast<T>(value);
    }
    static void push(lua_State* L, T value) { lua_pushinteger(L, value); }
};

template <std::floating_point T>
struct Convert<T> {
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
    static T read(lua_State* L, int index) {
        if (lua_type(L, index) != LUA_TSTRING) wrong(L, index, "a string");
        return T(view(L, index));
    }
    static void push(lua_State* L, std::string_view value) { lua::push(L, value); }
};

template <>
struct Convert<api::Text> {
    static api::Text read(lua_State* L, int index) {
        if (!lua_isstring(L, index)) wrong(L, index, "a string or a number");
        return {view(L, index)};
    }
};

template <>
struct Convert<Color> {
    static Color read(lua_State* L, int index);
};

template <>
struct Convert<api::Points> {
    static api::Points read(lua_State* L, int index);
};

template <>
struct Convert<api::Callback> {
    static api::Callback read(lua_State* L, int index);
};

template <class T>
struct Convert<std::optional<T>> {
    static std::optional<T> read(lua_State* L, int index) {
        return lua_isnoneornil(L, index) ? std::nullopt : std::optional(lua::read<T>(L, index));
    }
    static void push(lua_State* L, const std::optional<T>& value) {
        if (value)
            push_value(L, *value);
        else
            lua_pushnil(L);
    }
};

/// The item at `position`, from 1, of the list at the absolute `index`.
template <class T>
T read_item(lua_State* L, int index, lua_Unsigned position) {
    lua_rawgeti(L, index, static_cast<lua_Integer>(position));
    try {
        T item = read<T>(L, -1);
        lua_pop(L, 1);
        return item;
    } catch (const BadValue& bad) {
        wrong_part(bad, fmt("item {}", position));
    }
}

template <class T, class Allocator>
struct Convert<std::vector<T, Allocator>> {
    static api::List<T> read(lua_State* L, int index) {
        if (!lua_istable(L, index)) wrong(L, index, "a list");
        index = lua_absindex(L, index);
        api::List<T> items(Vm::of(L).scratch());
        for (lua_Unsigned i = 1, count = lua_rawlen(L, index); i <= count; ++i)
            items.push_back(read_item<T>(L, index, i));
        return items;
    }
    static void push(lua_State* L, const std::vector<T, Allocator>& items) {
        lua_createtable(L, static_cast<int>(items.size()), 0);
        lua_Integer position = 0;
        for (const T& item : items) {
            push_value(L, item);
            lua_rawseti(L, -2, ++position);
        }
    }
};

template <class T>
struct Convert<std::variant<std::string_view, api::List<T>>> {
    static std::variant<std::string_view, api::List<T>> read(lua_State* L, int index) {
        if (lua_istable(L, index)) return lua::read<api::List<T>>(L, index);
        if (lua_type(L, index) != LUA_TSTRING) wrong(L, index, "a string or a list");
        return view(L, index);
    }
};

template <api::IsEnum T>
struct Convert<T> {
    static T read(lua_State* L, int index) {
        const auto& values = api::Enum<T>::values;
        const auto found =
            lua_type(L, index) == LUA_TSTRING ? std::ranges::find(values, view(L, index)) : values.end();
        if (found == values.end()) unknown_choice(L, index, values);
        return static_cast<T>(found - values.begin());
    }
};

template <api::IsRecord T>
struct Convert<T> {
    /// Sets the field `name` from the value on top of the stack. False if there is no such field.
    static bool read_field(lua_State* L, std::string_view name, T& record) {
        bool found = false;
        api::Record<T>::fields(
            [&]<class Field, class Owner>(std::string_view field, Field Owner::* member, std::string_view) {
                if (found || field != name) return;
                found = true;
                record.*member = lua::read<Field>(L, -1);
            });
        return found;
    }

    static std::vector<std::string_view> field_names() {
        std::vector<std::string_view> names;
        api::Record<T>::fields([&](std::string_view name, auto, std::string_view) { names.push_back(name); });
        return names;
    }

    static T read(lua_State* L, int index) {
        if (!lua_istable(L, index)) wrong(L, index, "a table of options");
        index = lua_absindex(L, index);
        T record;
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
            const std::string_view name = lua_type(L, -2) == LUA_TSTRING ? view(L, -2) : "";
            try {
                if (!read_field(L, name, record)) unknown_option(L, -2, field_names());
            } catch (const BadValue& bad) {
                fail("option \"{}\" {}", name, bad.problem);
            }
        }
        return record;
    }

    static void push(lua_State* L, const T& record) {
        lua_newtable(L);
        api::Record<T>::fields([&](std::string_view name, auto member, std::string_view) {
            lua::push(L, name);
            push_value(L, record.*member);
            lua_rawset(L, -3);
        });
    }
};

/// What a script holds in place of one of the engine's objects.
template <class T>
struct Boxed {
    /// Comparing this is much cheaper than comparing metatables, and scripts can't write it.
    const void* tag = &api::Class<T>::name;
    Handle<T> handle;

    /// The registry keeps the class's metatable under the tag, and under this its boxes, by index and weakly.
    static constexpr char boxes_key = 0;

    static Boxed* at(lua_State* L, int index) {
        auto* box = static_cast<Boxed*>(lua_touserdata(L, index));
        return box && lua_rawlen(L, index) == sizeof(Boxed) && box->tag == &api::Class<T>::name ? box
                                                                                                : nullptr;
    }
};

template <class T>
struct Convert<api::Ref<T>> {
    static api::Ref<T> read(lua_State* L, int index) {
        const Boxed<T>* box = Boxed<T>::at(L, index);
        T* object = box ? api::Class<T>::find(Vm::of(L).engine(), box->handle) : nullptr;
        if (!object) [[unlikely]]
            refuse(L, index, box != nullptr);
        return {box->handle, object};
    }

    [[noreturn]] static void refuse(lua_State* L, int index, bool freed) {
        constexpr std::string_view name = api::Class<T>::name;
        if (freed) throw BadValue{"has been freed"};
        wrong(L, index,
              fmt("{} {}", std::string_view("AEIOU").find(name[0]) == std::string_view::npos ? "a" : "an",
                  name));
    }
};

template <class T>
struct Convert<Handle<T>> {
    /// One object always has one box, so scripts can compare objects and use them as keys.
    static void push(lua_State* L, Handle<T> handle) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &Boxed<T>::boxes_key);
        lua_rawgeti(L, -1, handle.index);
        if (const Boxed<T>* box = Boxed<T>::at(L, -1); !box || box->handle != handle) {
            lua_pop(L, 1);
            ++api::Class<T>::find(Vm::of(L).engine(), handle)->holds;
            new (lua_newuserdatauv(L, sizeof(Boxed<T>), 0)) Boxed<T>{.handle = handle};
            lua_rawgetp(L, LUA_REGISTRYINDEX, &api::Class<T>::name);
            lua_setmetatable(L, -2);
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, handle.index);
        }
        lua_remove(L, -2);
    }
};

} // namespace molt::lua
