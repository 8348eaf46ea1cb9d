#include "lua/convert.h"

#include "core/suggest.h"

namespace molt::lua {
namespace {

constexpr std::string_view color_forms =
    R"(a colour: 0xRRGGBB, "#rrggbb", "#rrggbbaa" or {r, g, b, a} from 0 to 1)";

std::string describe(lua_State* L, int index) {
    constexpr std::size_t longest = 40;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(L, index) ? "true" : "false";
    case LUA_TNUMBER:
        if (lua_isinteger(L, index)) return fmt("{}", lua_tointeger(L, index));
        return std::isnan(lua_tonumber(L, index)) ? "NaN" : fmt("{}", lua_tonumber(L, index));
    case LUA_TSTRING:
        return view(L, index).size() > longest ? "a long string" : fmt("\"{}\"", view(L, index));
    case LUA_TUSERDATA:
        if (luaL_getmetafield(L, index, "__name") == LUA_TSTRING)
            return fmt("a value of type {}", view(L, -1));
        return "a userdata";
    default: return fmt("a {}", luaL_typename(L, index));
    }
}

Color color_from_list(lua_State* L, int index) {
    const lua_Unsigned count = lua_rawlen(L, index);
    if (count != 3 && count != 4)
        throw BadValue{fmt("must be {}, and this list has {} items", color_forms, count)};
    const auto channel = [&](lua_Unsigned position) {
        const auto value = read_item<float>(L, index, position);
        // Well past 1 is surely meant as 0 to 255. A fade that overshoots is let off.
        constexpr float slack = 0.1f;
        if (value > 1 + slack || value < -slack)
            throw BadValue{fmt("must have channels from 0 to 1, not {}", value)};
        return Color::channel(value);
    };
    return {channel(1), channel(2), channel(3), count == 4 ? channel(4) : white.a};
}

} // namespace

void wrong(lua_State* L, int index, std::string_view wanted) {
    throw BadValue{fmt("must be {}, not {}", wanted, describe(L, index))};
}

void unknown_choice(lua_State* L, int index, std::span<const std::string_view> choices) {
    wrong(L, index, quoted_list(choices));
}

void unknown_option(lua_State* L, int key, std::span<const std::string_view> options) {
    if (lua_type(L, key) != LUA_TSTRING) fail("options must have names; use {}", quoted_list(options));
    fail("unknown option \"{}\"{}", view(L, key), suggestion(view(L, key), options));
}

void wrong_part(const BadValue& bad, std::string_view part) {
    throw BadValue{fmt("has a bad {}, which {}", part, bad.problem)};
}

Color Convert<Color>::read(lua_State* L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        int whole = 0;
        const lua_Integer value = lua_tointegerx(L, index, &whole);
        if (whole && value >= 0 && value <= 0xffffff) return Color::rgb(static_cast<std::uint32_t>(value));
        if (whole && value > 0) throw BadValue{fmt("must be {}, not {:#x}", color_forms, value)};
        break;
    }
    case LUA_TSTRING:
        if (const std::optional<Color> color = Color::parse(view(L, index))) return *color;
        break;
    case LUA_TTABLE: return color_from_list(L, lua_absindex(L, index));
    default: break;
    }
    wrong(L, index, color_forms);
}

api::Points Convert<api::Points>::read(lua_State* L, int index) {
    if (!lua_istable(L, index)) wrong(L, index, "a list of x and y values");
    index = lua_absindex(L, index);
    const lua_Unsigned count = lua_rawlen(L, index);
    if (count % 2 != 0)
        throw BadValue{fmt("must be a flat list of x and y values in pairs, and has {} items", count)};
    api::Points result{api::List<Vec2>(Vm::of(L).scratch())};
    for (lua_Unsigned i = 1; i < count; i += 2)
        result.points.push_back({read_item<float>(L, index, i), read_item<float>(L, index, i + 1)});
    return result;
}

api::Callback Convert<api::Callback>::read(lua_State* L, int index) {
    if (!lua_isfunction(L, index)) wrong(L, index, "a function");
    const auto invoke = [](void* state, int slot) {
        auto* thread = static_cast<lua_State*>(state);
        lua_pushvalue(thread, slot);
        Vm::of(thread).call(thread, 0, 0);
    };
    return {invoke, L, lua_absindex(L, index)};
}

} // namespace molt::lua
