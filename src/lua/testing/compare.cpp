#include "lua/testing/compare.h"

#include "core/error.h"
#include "lua/boxes.h"
#include "lua/convert_tables.h"
#include "lua/tokens.h"

#include <set>

namespace molt::lua {
namespace {

constexpr std::size_t longest_string = 200, longest_table = 100, most_listed = 10;
constexpr int deepest = 200;

bool has_content(lua_State* L, int index) {
    return lua_istable(L, index) || VectorBox::at(L, index);
}

int collect_pairs(lua_State* L) {
    lua_newtable(L);
    luaL_getmetafield(L, 1, "__pairs");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    while (true) {
        for (const int argument : {3, 4, 5}) lua_pushvalue(L, argument);
        lua_call(L, 2, 2);
        if (lua_isnil(L, -2)) break;
        lua_copy(L, -2, 5);
        lua_rawset(L, 2);
    }
    lua_settop(L, 2);
    return 1;
}

/// Pushes a plain table with the content of the table or vector at the absolute `index`, and returns its
/// slot.
int push_content(lua_State* L, int index) {
    make_room(L);
    if (const VectorBox* box = VectorBox::at(L, index)) {
        push_value(L, std::vector(box->floats().begin(), box->floats().end()));
    } else if (luaL_getmetafield(L, index, "__pairs") != LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushcfunction(L, collect_pairs);
        lua_pushvalue(L, index);
        Vm::of(L).call(L, 1, 1);
    } else {
        lua_pushvalue(L, index);
    }
    return lua_gettop(L);
}

std::string quoted(std::string_view text) {
    std::string out = "\"";
    for (const char c : text.substr(0, longest_string)) {
        if (c == '\n')
            out += "\\n";
        else if (c == '"' || c == '\\')
            out += {'\\', c};
        else if (static_cast<unsigned char>(c) < ' ')
            out += fmt("\\x{:02x}", static_cast<int>(c));
        else
            out += c;
    }
    return out + (text.size() > longest_string ? "\"..." : "\"");
}

bool is_name_at(lua_State* L, int index) {
    return lua_type(L, index) == LUA_TSTRING && is_name(view(L, index));
}

std::string show(lua_State* L, int index, int levels) {
    index = lua_absindex(L, index);
    if (lua_type(L, index) == LUA_TSTRING) return quoted(view(L, index));
    if (!has_content(L, index)) return describe(L, index);
    if (levels == 0) return "{ ... }";
    const StackGuard guard(L);
    const int table = push_content(L, index);
    std::string fields;
    lua_Integer next_item = 1;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        fields += fields.empty() ? "" : ", ";
        if (fields.size() > longest_table) return "{ " + fields + "... }";
        if (lua_isinteger(L, -2) && lua_tointeger(L, -2) == next_item)
            ++next_item;
        else
            fields += is_name_at(L, -2) ? fmt("{} = ", view(L, -2)) : fmt("[{}] = ", show(L, -2, 0));
        fields += show(L, -1, levels - 1);
    }
    return fields.empty() ? "{}" : "{ " + fields + " }";
}

class Comparison {
public:
    Comparison(lua_State* state, double tolerance) : L(state), tolerance_(tolerance) {
        lua_newtable(L);
        visited_ = lua_gettop(L);
    }

    void compare(int actual, int expected, const std::string& path, int depth) {
        if (lua_rawequal(L, actual, expected) || close_numbers(actual, expected)) return;
        if (has_content(L, actual) && has_content(L, expected))
            compare_content(actual, expected, path, depth);
        else
            note(actual, expected, path);
    }

    [[nodiscard]] std::string report() const {
        if (count_ <= 1) return lines_.empty() ? "" : lines_[0];
        std::string text = fmt("{} differences", count_);
        for (const std::string& line : lines_) text += "\n  " + line;
        return count_ > lines_.size() ? text + "\n  ..." : text;
    }

private:
    [[nodiscard]] bool close_numbers(int actual, int expected) const {
        if (lua_type(L, actual) != LUA_TNUMBER || lua_type(L, expected) != LUA_TNUMBER) return false;
        const double a = lua_tonumber(L, actual), b = lua_tonumber(L, expected);
        // Two large integers may be one double.
        return (std::isnan(a) && std::isnan(b)) || (tolerance_ > 0 && std::abs(a - b) <= tolerance_);
    }

    void compare_content(int actual, int expected, const std::string& path, int depth) {
        if (!seen_.emplace(lua_topointer(L, actual), lua_topointer(L, expected)).second) return;
        if (depth > deepest) fail("the tables are nested more than {} deep", deepest);
        const StackGuard guard(L);
        make_room(L);
        for (const int value : {actual, expected}) { // so that no other can come to have its address
            lua_pushvalue(L, value);
            lua_pushboolean(L, 1);
            lua_rawset(L, visited_);
        }
        // A vector holds 0.1 as the nearest float.
        const bool floats = VectorBox::at(L, actual) || VectorBox::at(L, expected);
        actual = push_content(L, actual);
        expected = push_content(L, expected);
        const int key = lua_gettop(L) + 1, first = key + 1, second = key + 2;
        for (lua_pushnil(L); lua_next(L, expected); lua_settop(L, key)) {
            lua_pushvalue(L, key);
            lua_rawget(L, actual);
            if (lua_rawequal(L, first, second) || (floats && same_float(first, second))) continue;
            compare(second, first, path + step_to(key), depth + 1);
        }
        for (lua_pushnil(L); lua_next(L, actual); lua_settop(L, key)) {
            lua_pushvalue(L, key);
            if (lua_rawget(L, expected) == LUA_TNIL) note(first, second, path + step_to(key));
        }
    }

    [[nodiscard]] bool same_float(int a, int b) const {
        return lua_type(L, a) == LUA_TNUMBER && lua_type(L, b) == LUA_TNUMBER &&
               static_cast<float>(lua_tonumber(L, a)) == static_cast<float>(lua_tonumber(L, b));
    }

    [[nodiscard]] std::string step_to(int key) const {
        return is_name_at(L, key) ? fmt(".{}", view(L, key)) : fmt("[{}]", show(L, key, 0));
    }

    /// For two values that `shown` may not tell apart.
    [[nodiscard]] std::string detail(int actual, int expected) const {
        const int type = lua_type(L, actual);
        if (type != lua_type(L, expected) || type == LUA_TBOOLEAN) return "";
        if (type == LUA_TNUMBER) return tolerance_ > 0 ? fmt(", which is more than {} away", tolerance_) : "";
        if (type != LUA_TSTRING) return shown(L, actual) == shown(L, expected) ? " that is another one" : "";
        const std::string_view a = view(L, actual), b = view(L, expected);
        const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
        constexpr std::size_t plain_to_see = 40;
        return same < plain_to_see ? "" : fmt("; they differ from byte {}", same + 1);
    }

    void note(int actual, int expected, const std::string& path) {
        if (++count_ > most_listed) return;
        lines_.push_back(fmt("{}expected {}, got {}{}", path.empty() ? "" : fmt("at {}: ", path),
                             shown(L, expected), shown(L, actual), detail(actual, expected)));
    }

    lua_State* L;
    double tolerance_;
    int visited_ = 0; ///< The slot of a set of all the values in `seen_`.
    std::set<std::pair<const void*, const void*>> seen_;
    std::vector<std::string> lines_;
    std::size_t count_ = 0;
};

} // namespace

std::string shown(lua_State* L, int index) {
    return show(L, index, 2);
}

std::string differences(lua_State* L, int actual, int expected, double tolerance) {
    const StackGuard guard(L);
    Comparison comparison(L, tolerance);
    comparison.compare(actual, expected, "", 0);
    return comparison.report();
}

} // namespace molt::lua
