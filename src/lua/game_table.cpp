#include "lua/game_table.h"

#include "api/game.h"
#include "core/from_chars.h"
#include "core/suggest.h"
#include "lua/compile.h"
#include "lua/convert_tables.h"
#include "lua/generated.h"
#include "lua/hints.h"
#include "lua/tokens.h"

namespace molt::lua {
namespace {

struct CallbackNames {
    std::vector<std::string_view> names;

    template <class F>
    void callback(std::string_view signature, std::string_view) {
        names.push_back(api::Names(signature).call);
    }
};

/// Where `source` first sets a field or function called `name`; by then, the table has no line of its own.
int line_of(std::string_view source, std::string_view name) {
    const std::vector<Token> tokens = tokenize(source);
    const auto found = std::ranges::adjacent_find(
        tokens, [&](const Token& a, const Token& b) { return a == name && (b == "=" || b == "("); });
    if (found != tokens.end()) return found->line;
    return tokens.empty() ? 1 : tokens.back().line;
}

/// Generated code ends with the table, and has a mark for each field.
std::optional<Origin> origin_of_field(std::string_view source, std::string_view name) {
    const std::string_view before = source.substr(0, source.rfind(fmt("]] {} =", name)));
    return origin_of_line(source, static_cast<int>(std::ranges::count(before, '\n')) + 1);
}

/// The table may hold the game's own fields, so only the likeliest slips are remarked on.
std::string_view misspelt(lua_State* L, int table, std::string_view name,
                          std::span<const std::string_view> known) {
    constexpr std::size_t shortest = 4;
    const std::string_view meant = nearest(name, known);
    const bool jumbled =
        name.size() >= shortest && std::ranges::is_permutation(name, meant, {}, ::tolower, ::tolower);
    const bool letter_missing = name.size() > shortest && name.size() + 1 == meant.size();
    if (!jumbled && !letter_missing) return {};
    const StackGuard guard(L);
    return raw_field(L, table, meant) == LUA_TNIL ? meant : "";
}

} // namespace

bool callable(lua_State* L) {
    const StackGuard guard(L);
    return lua_isfunction(L, -1) || luaL_getmetafield(L, -1, "__call") != LUA_TNIL;
}

Settings read_game_table(lua_State* L, std::string_view path, std::string_view source, Settings defaults,
                         const Log& log) {
    const int table = lua_gettop(L);
    const auto refuse = [&](std::string_view name, std::string_view problem) {
        lua_settop(L, table - 1);
        if (const auto origin = origin_of_field(source, name))
            throw ScriptError(fmt("{}:{}: {}", origin->file, origin->line, problem));
        const int line = line_of(source, name);
        ScriptError error(fmt("{}:{}: {}", path, line, problem));
        error.show_line(source, line);
        throw std::move(error);
    };
    if (!lua_istable(L, table) && !lua_isnil(L, table))
        refuse("",
               fmt("this must return a table of settings and callbacks, not a {}", luaL_typename(L, table)));

    for (const Slip& slip : callback_slips(source, lua_istable(L, table)))
        log.warn(fmt("{}:{}: {}", path, slip.line, slip.text));

    CallbackNames callbacks;
    api::declare_callbacks(callbacks);
    std::vector<std::string_view> known = Convert<Settings>::reader().names();
    known.insert(known.end(), callbacks.names.begin(), callbacks.names.end());

    Settings settings = std::move(defaults);
    for (lua_pushnil(L); lua_istable(L, table) && lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        const std::string name(view(L, -2));
        try {
            if (std::ranges::find(callbacks.names, name) != callbacks.names.end()) {
                if (lua_toboolean(L, -1) && !callable(L)) wrong(L, -1, "a function");
            } else if (Convert<Settings>::reader().read_field(L, name, &settings)) {
                settings.check();
            } else if (const std::string_view meant = misspelt(L, table, name, known); !meant.empty()) {
                log.warn(fmt("{}:{}: Molt doesn't use the field \"{}\"; did you mean \"{}\"?", path,
                             line_of(source, name), name, meant));
            }
        } catch (const BadValue& bad) {
            refuse(name, fmt("the game's {} {}", name, bad.problem));
        } catch (const Error& error) {
            refuse(name, fmt("the game's {}", error.what()));
        }
    }
    lua_settop(L, table - 1);
    return settings;
}

Settings foresee_settings(std::string_view source, Settings defaults) {
    if (source.size() > max_script_size) return defaults; // compiling it will say so
    defaults.unsafe = literal_setting(source, "unsafe") == "true";
    const std::string_view id = literal_setting(source, "id");
    if (id.starts_with('"') || id.starts_with('\'')) defaults.id = id.substr(1, id.size() - 2);
    const std::string_view limit = literal_setting(source, "time_limit");
    molt::from_chars(limit.data(), limit.data() + limit.size(), defaults.time_limit);
    return defaults;
}

} // namespace molt::lua
