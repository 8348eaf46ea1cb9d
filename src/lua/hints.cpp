#include "lua/hints.h"

#include "core/suggest.h"
#include "lua/errors.h"
#include "lua/tokens.h"
#include "lua/vm.h"

#include <algorithm>
#include <array>

namespace molt::lua {
namespace {

/// What a call says of a path in the place of a resource, and what makes that resource.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> loaders{{
    {"be an Image, not \"", "; load it with gfx.image"},
    {"be a Font, not \"", "; load it with gfx.font"},
    {"be a Shader, not \"", "; load it with gpu.shader"},
}};

/// The sorted names in the table on top of the stack. They last while it is unchanged.
std::vector<std::string_view> names_on_top(lua_State* L) {
    std::vector<std::string_view> names;
    if (!lua_istable(L, -1)) return names;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) names.push_back(view(L, -2));
    std::ranges::sort(names);
    return names;
}

/// `module` is "molt" for the root. None if there is no such module.
std::vector<std::string_view> names_in(lua_State* L, std::string_view module) {
    const StackGuard guard(L);
    lua_pushglobaltable(L);
    if (raw_field(L, -1, "molt") == LUA_TTABLE && module != "molt") raw_field(L, -1, module);
    return names_on_top(L);
}

std::string full_name(std::string_view module, std::string_view name) {
    return module == "molt" ? fmt("molt.{}", name) : fmt("molt.{}.{}", module, name);
}

/// The word before `.name` on the line that the message starts with.
std::string_view owner_of(lua_State* L, std::string_view name, std::string_view message) {
    const std::optional<Position> position = position_in(message);
    const Vm& vm = Vm::of(L);
    if (!position || !vm.source_of) return {};
    const std::vector<Token> tokens = tokenize(vm.source_of(position->file));
    for (std::size_t i = 2; i < tokens.size(); ++i)
        if (tokens[i].line == position->line && tokens[i] == name && tokens[i - 1] == ".")
            return tokens[i - 2].text;
    return {};
}

/// What `module.name` may stand for: the same name, wherever it is, or else a like one in that module.
std::string meant_by(lua_State* L, std::string_view module, std::string_view name) {
    const std::vector<std::string_view> own = names_in(L, module);
    if (own.empty()) return {};
    if (std::ranges::binary_search(own, name)) return full_name(module, name);
    std::vector<std::string_view> modules = names_in(L, "molt");
    modules.insert(modules.begin(), "molt");
    for (const std::string_view other : modules)
        if (std::ranges::binary_search(names_in(L, other), name)) return full_name(other, name);
    // `math` is likelier to be Lua's than Molt's.
    const std::string_view like = module == "math" ? "" : nearest(name, own);
    return like.empty() ? "" : full_name(module, like);
}

/// The name in a message that ends as `a nil value (field 'name')` does, with `kind` for "field".
std::string_view nil_name(std::string_view message, std::string_view kind) {
    const std::string lead = fmt(" a nil value ({} '", kind);
    const std::size_t start = message.find(lead);
    if (start == std::string_view::npos || !message.ends_with("')")) return {};
    message.remove_suffix(2);
    return message.substr(std::min(start + lead.size(), message.size()));
}

/// `require` gives true for a file that returns nothing.
std::string module_hint(lua_State* L, std::string_view message) {
    message.remove_suffix(2);
    const std::string_view name = message.substr(message.rfind('\'') + 1);
    const StackGuard guard(L);
    push_registered(L, LUA_LOADED_TABLE);
    if (raw_field(L, -1, name) != LUA_TBOOLEAN) return {};
    return fmt("; the module \"{0}\" returns nothing, so end it with `return {0}`", name);
}

} // namespace

std::string api_hint(lua_State* L, std::string_view message) {
    if (message.find("attempt to index a boolean value (") != std::string_view::npos &&
        message.ends_with("')"))
        return module_hint(L, message);
    if (message.find("attempt to call") == std::string_view::npos &&
        message.find("attempt to index") == std::string_view::npos)
        return {};
    if (const std::string_view name = nil_name(message, "global"); !name.empty())
        return name == "molt" || names_in(L, name).empty()
                   ? ""
                   : fmt("; this file needs `local {0} = molt.{0}`", name);
    const std::string_view name = nil_name(message, "field");
    const std::string meant = name.empty() ? "" : meant_by(L, owner_of(L, name, message), name);
    return meant.empty() ? "" : fmt("; did you mean {}?", meant);
}

std::string_view colon_hint(lua_State* L) {
    lua_Debug frame;
    const bool colon = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) &&
                       std::string_view(frame.namewhat) == "method";
    return colon ? "; call it with a dot, not a colon" : "";
}

std::string_view loader_hint(std::string_view problem) {
    for (const auto& [symptom, hint] : loaders)
        if (problem.find(symptom) != std::string_view::npos) return hint;
    return {};
}

std::vector<Slip> callback_slips(std::string_view source, bool returned_a_table) {
    const std::vector<Token> tokens = tokenize(source);
    const auto word = [&](std::size_t i) { return i < tokens.size() ? tokens[i].text : ""; };
    const auto is_callback = [&](std::size_t i) { return word(i) == "update" || word(i) == "draw"; };
    const bool ends_with_return = tokens.size() >= 2 && word(tokens.size() - 2) == "return";
    // A file that returns nothing may be a whole program, with a loop of its own.
    const auto used_elsewhere = [&](std::size_t name, std::string_view owner) {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const bool field = word(i - 1) == "." || word(i - 1) == ":";
            if (i != name && word(i) == word(name) && (field ? word(i - 2) : "") == owner) return true;
        }
        return false;
    };
    const bool is_idle = !returned_a_table && std::ranges::find(tokens, "task", &Token::text) == tokens.end();

    std::vector<Slip> slips;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (word(i) != "function" || (i > 0 && word(i - 1) == "local")) continue;
        const int line = tokens[i].line;
        if (is_idle && word(i + 1) == "game" && is_callback(i + 3) && !used_elsewhere(i + 3, "game"))
            return {{line, fmt("game.{} is never called; end the file with `return game`", word(i + 3))}};
        if (is_idle && is_callback(i + 1) && word(i + 2) == "(" && !used_elsewhere(i + 1, ""))
            return {{line, fmt("Molt doesn't call a global {0}; make it game.{0}, and end the file with "
                               "`return game`",
                               word(i + 1))}};
        if (ends_with_return && word(i + 1) == tokens.back().text && word(i + 2) == ":" &&
            is_callback(i + 3) && word(i + 5) != ")")
            slips.push_back({line, fmt("a callback gets no self, so {} will be nil; write {}.{} with a dot",
                                       word(i + 5), word(i + 1), word(i + 3))});
    }
    return slips;
}

} // namespace molt::lua
