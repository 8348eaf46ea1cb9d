#include "lua/convert_tables.h"

#include "core/suggest.h"
#include "lua/convert_by_name.h"

namespace molt::lua {
namespace {

constexpr int deepest_table = 64;
/// A few tables that hold each other many times over can stand for billions. One value may have this many
/// more than the VM's memory could hold apart.
constexpr std::size_t most_repeated_tables = std::size_t{1} << 21, least_table_bytes = 32;
constexpr std::uint64_t most_bytes_copied = std::uint64_t{512} << 20;

// Within the outermost table that is being read. No script runs meanwhile.
thread_local std::size_t tables_read = 0;
thread_local std::uint64_t bytes_copied = 0;

/// A message that has an option's path in it, which each enclosing table adds to.
class BadOption : public Error {
public:
    BadOption(std::string_view before, std::string path, std::string after)
        : Error(fmt("{} \"{}\"{}", before, path, after)), before_(before), path_(std::move(path)),
          after_(std::move(after)) {}

    [[nodiscard]] BadOption inside(std::string_view owner) const {
        return {before_, fmt("{}{}{}", owner, path_.starts_with('[') ? "" : ".", path_), after_};
    }

private:
    std::string_view before_;
    std::string path_, after_;
};

/// Throws the exception being handled again, as being about the field `name`.
[[noreturn]] void wrong_field(std::string_view name) {
    try {
        throw;
    } catch (const BadValue& bad) {
        throw BadOption("option", std::string(name), " " + bad.problem);
    } catch (const BadOption& bad) {
        throw bad.inside(name);
    }
}

std::uint8_t hash(std::string_view name) {
    if (name.empty()) return 0;
    return static_cast<std::uint8_t>(name.size() * 37 +
                                     static_cast<std::size_t>(name.front() * 11 + name.back()));
}

/// The field of a read-only view's metatable that has the table.
constexpr const char* viewed = "molt.viewed";

int refuse_write(lua_State* L) {
    return luaL_error(L, "this table is a read-only copy; assign a whole new one in its place");
}

int next_in_view(lua_State* L) {
    lua_settop(L, 2);
    if (luaL_getmetafield(L, 1, viewed) != LUA_TTABLE) return 0;
    lua_insert(L, 2);
    return lua_next(L, 2) ? 2 : 0;
}

int pairs_of_view(lua_State* L) {
    lua_pushcfunction(L, next_in_view);
    lua_pushvalue(L, 1);
    return 2;
}

int equal_views(lua_State* L) {
    bool equal =
        luaL_getmetafield(L, 1, viewed) == LUA_TTABLE && luaL_getmetafield(L, 2, viewed) == LUA_TTABLE;
    for (const auto& [one, other] : {std::pair{3, 4}, {4, 3}})
        for (lua_pushnil(L); equal && lua_next(L, one); lua_pop(L, 2)) {
            lua_pushvalue(L, -2);
            lua_rawget(L, other);
            equal = lua_rawequal(L, -1, -2) != 0;
        }
    lua_pushboolean(L, equal ? 1 : 0);
    return 1;
}

} // namespace

void make_room(lua_State* L) {
    if (!lua_checkstack(L, LUA_MINSTACK)) fail("there are too many values to hold at once");
}

InTable::InTable(lua_State* L) : depth_(Vm::of(L).table_depth) {
    if (depth_ >= deepest_table)
        fail("tables are nested more than {} deep; does one contain itself?", deepest_table);
    if (depth_ == 0) bytes_copied = 0;
    tables_read = depth_ == 0 ? 0 : tables_read + 1;
    if (tables_read > most_repeated_tables + Vm::of(L).bytes() / least_table_bytes)
        fail("a table holds the same tables more than {} times over", most_repeated_tables);
    make_room(L);
    ++depth_;
}

void InTable::count_copy(std::size_t bytes) const {
    bytes_copied += bytes;
    if (bytes_copied > most_bytes_copied)
        fail("the lists in one argument come to more than {} MiB", most_bytes_copied >> 20);
}

Fit fit_numbers(lua_State* L, int index, int type, std::size_t least, std::size_t most) {
    const lua_Unsigned count = type == LUA_TTABLE ? lua_rawlen(L, index) : 0;
    if (count < least || count > most) return Fit::No;
    const bool number = lua_rawgeti(L, index, 1) == LUA_TNUMBER;
    lua_pop(L, 1);
    return number ? Fit::Well : Fit::Loosely;
}

bool is_empty(lua_State* L, int index) {
    index = lua_absindex(L, index);
    lua_pushnil(L);
    if (!lua_next(L, index)) return true;
    lua_pop(L, 2);
    return false;
}

void wrong_item(lua_Unsigned position) {
    try {
        throw;
    } catch (const BadValue& bad) {
        throw BadValue{fmt("has a bad item {}, which {}", position, bad.problem)};
    } catch (const BadOption& bad) {
        throw bad.inside(fmt("[{}]", position));
    }
}

void each_named(lua_State* L, int index, FunctionRef<void(std::string_view name)> read) {
    if (!lua_istable(L, index)) wrong(L, index, "a table of named fields");
    index = lua_absindex(L, index);
    const InTable in_table(L);
    const int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, key)) {
        if (lua_type(L, key) != LUA_TSTRING)
            throw BadValue{fmt("must have strings for its keys, not {}", describe(L, key))};
        try {
            read(view(L, key));
        } catch (...) {
            wrong_field(view(L, key));
        }
    }
}

api::Points Convert<api::Points>::read(lua_State* L, int index) {
    if (!lua_istable(L, index)) wrong(L, index, form());
    index = lua_absindex(L, index);
    const lua_Unsigned count = lua_rawlen(L, index);
    if (count % 2 != 0)
        throw BadValue{fmt("must be a flat list of x and y values in pairs, and has {} items", count)};
    const InTable in_table(L);
    api::Points result{api::List<Vec2>(Vm::of(L).scratch())};
    for (lua_Unsigned i = 1; i < count; i += 2)
        result.points.push_back({read_item<float>(L, index, i), read_item<float>(L, index, i + 1)});
    in_table.count_copy(result.points.size() * sizeof(Vec2));
    return result;
}

RecordReader::RecordReader(std::vector<Field> fields) : fields_(std::move(fields)) {
    if (fields_.size() >= by_hash_.size()) throw std::logic_error("a record has too many fields");
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        std::uint8_t slot = hash(fields_[i].name);
        while (by_hash_[slot] != 0) ++slot;
        by_hash_[slot] = static_cast<std::uint8_t>(i + 1);
    }
}

inline const RecordReader::Field* RecordReader::find(std::string_view name) const {
    for (std::uint8_t slot = hash(name); by_hash_[slot] != 0; ++slot)
        if (const Field& field = fields_[by_hash_[slot] - 1]; field.name == name) return &field;
    return nullptr;
}

void RecordReader::read(lua_State* L, int index, void* record) const {
    if (!lua_istable(L, index)) wrong(L, index, "a table of options");
    const InTable in_table(L);
    int key = lua_gettop(L) + 1;
    if (index < 0) index += key;
    bool empty = true;
    lua_pushnil(L);
    while (lua_next(L, index)) {
        empty = false;
        const Field* field = lua_type(L, key) == LUA_TSTRING ? find(view(L, key)) : nullptr;
        if (!field) unknown_option(L, key);
        try {
            field->read(L, static_cast<char*>(record) + field->offset);
        } catch (...) {
            wrong_field(field->name);
        }
        if (const int top = field->keeps ? lua_gettop(L) : key + 1; top == key + 1) {
            lua_settop(L, key);
        } else { // the walk goes on above what was kept
            make_room(L);
            lua_pushvalue(L, key);
            key = top + 1;
        }
    }
    if (empty && luaL_getmetafield(L, index, viewed) != LUA_TNIL) read(L, lua_gettop(L), record);
}

void make_read_only(lua_State* L) {
    const int table = lua_gettop(L);
    lua_newtable(L);
    lua_newtable(L);
    for (const char* field : {"__index", viewed}) {
        lua_pushvalue(L, table);
        lua_setfield(L, -2, field);
    }
    constexpr std::array<luaL_Reg, 4> events{
        {{"__newindex", refuse_write}, {"__pairs", pairs_of_view}, {"__eq", equal_views}, {}}};
    luaL_setfuncs(L, events.data(), 0);
    lua_pushboolean(L, 0);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_replace(L, table);
}

bool RecordReader::read_field(lua_State* L, std::string_view name, void* record) const {
    const Field* field = find(name);
    if (field) field->read(L, static_cast<char*>(record) + field->offset);
    return field != nullptr;
}

std::vector<std::string_view> RecordReader::names() const {
    std::vector<std::string_view> all;
    all.reserve(fields_.size());
    for (const Field& field : fields_) all.push_back(field.name);
    return all;
}

void RecordReader::unknown_option(lua_State* L, int key) const {
    if (lua_type(L, key) != LUA_TSTRING)
        throw BadValue{fmt("must have names for its options; use {}", quoted_list(names()))};
    throw BadOption("unknown option", std::string(view(L, key)), suggestion(view(L, key), names()));
}

} // namespace molt::lua
