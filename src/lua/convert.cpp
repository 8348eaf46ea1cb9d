#include "lua/convert.h"

#include "core/suggest.h"
#include "lua/convert_objects.h"
#include "lua/short_list.h"

namespace molt::lua {
namespace {

constexpr std::string_view color_forms =
    R"(a colour: 0xRRGGBB, "#rrggbb", "#rrggbbaa" or {r, g, b, a} from 0 to 1)";

Color color_from_list(lua_State* L, int index) {
    const ShortList list(L, index);
    const lua_Unsigned count = list.count;
    if (count != 3 && count != 4)
        throw BadValue{fmt("must be {}, and this list has {} items", color_forms, count)};
    const auto channel = [&](lua_Unsigned position) {
        const auto value = read_item<float>(L, index, list.first + position);
        // Well past 1 is surely meant as 0 to 255. A fade that overshoots is let off.
        constexpr float slack = 0.1f;
        if (value > 1 + slack || value < -slack)
            throw BadValue{fmt("must have channels from 0 to 1, not {}", value)};
        return Color::channel(value);
    };
    return {channel(0), channel(1), channel(2), count == 4 ? channel(3) : white.a};
}

} // namespace

void wrong(lua_State* L, int index, std::string_view wanted) {
    throw BadValue{fmt("must be {}, not {}", wanted, describe(L, index))};
}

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
    case LUA_TTABLE: {
        const lua_Unsigned count = lua_rawlen(L, index);
        return count == 0 ? "a table" : fmt("a list of {} item{}", count, count == 1 ? "" : "s");
    }
    case LUA_TUSERDATA: {
        if (const VectorBox* box = VectorBox::at(L, index)) return with_article(box->type->name);
        const StackGuard guard(L);
        const bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
        return named ? fmt("a value of type {}", view(L, -1)) : "a userdata";
    }
    default: return fmt("a {}", luaL_typename(L, index));
    }
}

std::string any_of(std::span<const std::string> forms) {
    // Commas keep the forms apart when one has an "or" of its own.
    const bool commas = forms.size() > 2 || std::ranges::any_of(forms, [](const std::string& form) {
                            return form.find(" or ") != std::string::npos;
                        });
    std::string all = forms.front();
    for (std::size_t i = 1; i < forms.size(); ++i)
        all += fmt("{} {}{}", commas ? "," : "", i + 1 == forms.size() ? "or " : "", forms[i]);
    return all;
}

std::string choices_form(std::span<const std::string_view> choices) {
    return quoted_list(choices);
}

std::string Convert<Color>::form() {
    return std::string(color_forms);
}

Fit Convert<Color>::fit(lua_State* L, int index, int type) {
    if (type == LUA_TSTRING) return fit_if(Color::parse(view(L, index)).has_value());
    return type == LUA_TNUMBER ? Convert<int>::fit(L, index, type) : fit_numbers(L, index, type, 3, 4);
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

void Convert<Color>::push(lua_State* L, Color color) {
    lua_createtable(L, 4, 0);
    lua_Integer position = 0;
    for (const int channel : {color.r, color.g, color.b, color.a}) {
        lua_pushnumber(L, channel / 255.0);
        lua_rawseti(L, -2, ++position);
    }
}

void Convert<api::PlainColor>::push(lua_State* L, api::PlainColor value) {
    const auto [r, g, b, a] = value.color;
    if (a == white.a)
        lua_pushinteger(L, r << 16 | g << 8 | b);
    else
        lua::push(L, fmt("#{:02x}{:02x}{:02x}{:02x}", r, g, b, a));
}

api::Callback Convert<api::Callback>::read(lua_State* L, int index) {
    if (!lua_isfunction(L, index)) wrong(L, index, "a function");
    const auto invoke = [](void* state, int slot) {
        auto* thread = static_cast<lua_State*>(state);
        lua_pushvalue(thread, slot);
        Vm::of(thread).call(thread, 0, 0);
    };
    return {invoke, L, keep(L, index)};
}

} // namespace molt::lua
