#pragma once

// How some of Lua's private structures begin. Nothing here is ever written to.
//
// A hot call would spend most of its time in trips into Lua's shared library, one or two for each argument,
// and so would a reload's walk of every table. And Lua's API has no way to ask how its collector stands.
// `check_layout` tries every field that is read.

#include <algorithm>
#include <cstddef>
#include <lua.hpp>

namespace molt::lua::layout {

static_assert(LUA_VERSION_NUM == 505, "check these against lobject.h, lstate.h and ltm.h");

enum class Tag : unsigned char {
    Nil = LUA_TNIL,
    False = LUA_TBOOLEAN,
    True = LUA_TBOOLEAN | 16,
    Integer = LUA_TNUMBER,
    Float = LUA_TNUMBER | 16,
    ShortString = LUA_TSTRING | 64,
    LongString = LUA_TSTRING | 16 | 64,
    Table = LUA_TTABLE | 64,
    LuaFunction = LUA_TFUNCTION | 64,
    Userdata = LUA_TUSERDATA | 64,
};

/// What `lua_type` would say.
inline int type_of(Tag tag) {
    return static_cast<int>(tag) & 15;
}

/// A key and its value, each as a `Slot` begins.
struct Node {
    lua_Integer value;
    Tag value_tag, key_tag;
    int next;
    lua_Integer key;
};

struct Table {
    void* next;
    unsigned char type, marks;
    unsigned char lacks; ///< A bit for each metamethod that Lua has looked for here, and not found.
    unsigned char log_size;
    unsigned int array_size;
    const lua_Integer* array; ///< Its values run down from here. Above are an `unsigned` and their tags.
    const Node* nodes;
    const Table* metatable;

    static constexpr unsigned char gc = 1 << 2;
};

struct Userdata {
    void* next;
    unsigned char type, marks;
    unsigned short user_values;
    std::size_t size;
    void* metatable;
    union {
        LUAI_MAXALIGN;
    } memory; ///< Only with no user values.
};

/// A place on the stack.
struct Slot {
    union {
        lua_Integer integer;
        lua_Number number;
        const void* object;
        const Table* table;
        const Userdata* userdata;
    };
    Tag tag;

    /// Null unless it is a userdata of that size, with no user values.
    [[nodiscard]] const void* memory(std::size_t size) const {
        const bool fits = tag == Tag::Userdata && userdata->size == size && userdata->user_values == 0;
        return fits ? &userdata->memory : nullptr;
    }
};

/// Whether `holds(key, value)` for each of a table's fields, which it meets in the order of `lua_next`.
/// It must not call into Lua.
bool all_fields(const Table& table, const auto& holds) {
    const auto meet = [&](lua_Integer key, Tag key_tag, lua_Integer value, Tag value_tag) {
        return type_of(value_tag) == LUA_TNIL || holds(Slot{{key}, key_tag}, Slot{{value}, value_tag});
    };
    for (std::size_t i = 0; i < table.array_size; ++i) {
        const Tag tag = reinterpret_cast<const Tag*>(table.array)[sizeof(unsigned) + i];
        if (!meet(static_cast<lua_Integer>(i) + 1, Tag::Integer, *(table.array - 1 - i), tag)) return false;
    }
    return std::all_of(table.nodes, table.nodes + (std::size_t{1} << table.log_size), [&](const Node& node) {
        return meet(node.key, node.key_tag, node.value, node.value_tag);
    });
}

struct Global {
    lua_Alloc allocate;
    void* context;
    std::ptrdiff_t threshold; ///< The bytes in use at which the collector takes its next step.
    std::ptrdiff_t allowance; ///< The bytes left until then.
    std::ptrdiff_t marked;    ///< The bytes that this cycle has found alive.
};

struct Call {
    const Slot* function; ///< Its arguments follow.
};

struct Thread {
    void* next;
    unsigned char flags[4];
    const Slot* top;
    const Global* global;
    const Call* call;
};

inline const Thread& thread(lua_State* L) {
    return *reinterpret_cast<const Thread*>(L);
}

/// Like lua_gettop.
inline int top(lua_State* L) {
    return static_cast<int>(thread(L).top - thread(L).call->function - 1);
}

/// The slot at a positive index, or null if the stack ends before it. Any call into Lua may move it.
inline const Slot* slot(lua_State* L, int index) {
    return index <= top(L) ? thread(L).call->function + index : nullptr;
}

/// The one that was pushed last.
inline const Slot& last(lua_State* L) {
    return thread(L).top[-1];
}

} // namespace molt::lua::layout

namespace molt::lua {

/// Throws unless the Lua that has been loaded is laid out as above. `main` is a new state.
void check_layout(lua_State* main);

} // namespace molt::lua
