#include "lua/reload/heap.h"

#include "lua/boxes.h"
#include "lua/file_key.h"
#include "lua/library/finalizers.h"
#include "lua/reload/shapes.h"

#include <bit>

namespace molt::lua {
namespace {

using Kind = Value::Kind;

// The bottom of the heap's own stack.
constexpr int pins = 1, holder_maker = 2, vector_keys = 3;

/// Lua's LUAI_MAXSHORTLEN, which its public headers leave out.
constexpr std::size_t longest_shared_string = 40;

} // namespace

Heap::Heap(Vm& vm) : L(lua_newthread(vm.state())), anchor_(vm.state()) {
    constexpr int working_space = 64;
    lua_checkstack(L, working_space);
    lua_newtable(L);
    luaL_loadstring(L, "local cell; return function() return cell end");
    push_weak_table(L, "k");
}

Value Heap::pin(Kind kind, const void* address, const auto& push_anchor) {
    auto [pin, added] = pins_.insert(address);
    if (added) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(addresses_.size()));
            addresses_.emplace_back();
        }
        pin = free_.back();
        free_.pop_back();
        addresses_[pin] = address;
        push_anchor();
        lua_rawseti(L, pins, pin);
    }
    return {kind, pin};
}

Value Heap::other_at(int index) {
    const auto pinned = [&](Kind kind) {
        return pin(kind, lua_topointer(L, index), [&] { lua_pushvalue(L, index); });
    };
    const auto by_content = [&](Kind kind, std::uint32_t& shared_pin) {
        if (shared_pin == 0) shared_pin = static_cast<std::uint32_t>(pinned(kind).bits);
        return Value{kind, shared_pin};
    };
    switch (lua_type(L, index)) {
    case LUA_TLIGHTUSERDATA:
        return {Kind::Pointer, reinterpret_cast<std::uintptr_t>(lua_touserdata(L, index))};
    case LUA_TSTRING: {
        const std::string_view text = view(L, index);
        if (text.size() <= longest_shared_string) return pinned(Kind::String);
        return by_content(Kind::String, long_strings_[text]);
    }
    case LUA_TTABLE: return pinned(Kind::Table);
    case LUA_TFUNCTION: return pinned(lua_iscfunction(L, index) ? Kind::Opaque : Kind::Closure);
    case LUA_TTHREAD: return pinned(Kind::Opaque);
    case LUA_TUSERDATA: {
        if (const VectorBox* box = VectorBox::at(L, index))
            return by_content(
                Kind::Vector,
                vectors_[std::string_view(reinterpret_cast<const char*>(box), lua_rawlen(L, index))]);
        return pinned(file_key(L, index) ? Kind::Opaque : Kind::Userdata);
    }
    default: return {};
    }
}

/// Lua finds a key by its identity, and the vector that is pinned may only be equal to this one.
void Heap::note_vector_key(int table, int index, Value key) {
    const StackGuard guard(L);
    lua_pushvalue(L, table);
    if (lua_rawget(L, vector_keys) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, table);
        lua_pushvalue(L, -2);
        lua_rawset(L, vector_keys);
    }
    push(key);
    lua_pushvalue(L, index);
    lua_rawset(L, -3);
}

void Heap::push_key(Value key) {
    if (key.kind == Kind::Vector) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, vector_keys) == LUA_TTABLE) {
            push(key);
            lua_rawget(L, -2);
            lua_remove(L, -2);
        }
        if (!lua_isnil(L, -1)) return;
        lua_pop(L, 1);
    }
    push(key);
}

Value Heap::pop() {
    const Value value = at(-1);
    lua_pop(L, 1);
    return value;
}

Value Heap::from(lua_State* other, int index) {
    lua_pushvalue(other, index);
    lua_xmove(other, L, 1);
    return pop();
}

Value Heap::cell(int index, int n) {
    index = lua_absindex(L, index);
    return pin(Kind::Cell, lua_upvalueid(L, index, n), [&] {
        const CollectorPause pause(L);
        lua_pushvalue(L, holder_maker);
        lua_call(L, 0, 1);
        lua_upvaluejoin(L, -1, 1, index, n);
    });
}

void Heap::push(Value value) {
    switch (value.kind) {
    case Kind::Boolean: lua_pushboolean(L, static_cast<int>(value.bits)); break;
    case Kind::Integer: lua_pushinteger(L, static_cast<lua_Integer>(value.bits)); break;
    case Kind::Float: lua_pushnumber(L, std::bit_cast<double>(value.bits)); break;
    case Kind::Pointer:
        lua_pushlightuserdata(L, std::bit_cast<void*>(static_cast<std::uintptr_t>(value.bits)));
        break;
    default:
        lua_rawgeti(L, pins,
                    value.pinned() ? static_cast<lua_Integer>(value.bits) : 0); // nothing is pinned at 0
    }
}

Value Heap::get(Value object, Value key) {
    const StackGuard guard(L);
    push(object);
    if (key == content_key) {
        lua_getupvalue(L, -1, 1);
    } else if (key == metatable_key) {
        if (!lua_getmetatable(L, -1)) return {};
    } else {
        push_key(key);
        lua_rawget(L, -2);
    }
    return at(-1);
}

void Heap::set(Value object, Value key, Value value) {
    const StackGuard guard(L);
    push(object);
    push_key(key);
    push(value);
    if (key == content_key)
        lua_setupvalue(L, -3, 1);
    else if (key == metatable_key)
        set_script_metatable(L, -3);
    else
        lua_rawset(L, -3);
}

std::size_t Heap::length(Value table) {
    const StackGuard guard(L);
    push(table);
    if (const auto length = array_length(L)) return *length;
    lua_Integer count = 0;
    for (; lua_rawgeti(L, -1, count + 1) != LUA_TNIL; lua_pop(L, 1)) ++count;
    return static_cast<std::size_t>(count);
}

void Heap::sweep(const std::vector<bool>& used) {
    for (auto* by_content : {&long_strings_, &vectors_})
        std::erase_if(*by_content, [&](const auto& entry) { return !used[entry.second]; });
    pins_ = {};
    free_.clear();
    // Downwards, so that the lowest pins are handed out first.
    for (auto pin = static_cast<std::uint32_t>(addresses_.size() - 1); pin > 0; --pin) {
        if (used[pin]) {
            pins_.insert(addresses_[pin]).first = pin;
            continue;
        }
        free_.push_back(pin);
        if (!std::exchange(addresses_[pin], nullptr)) continue;
        lua_pushboolean(L, 0); // nil would let the table's array part shrink and grow again
        lua_rawseti(L, pins, pin);
    }
}

void Journal::set(Value object, Value key, Value value) {
    writes_.push_back({object, key, heap_.get(object, key), value});
    heap_.set(object, key, value);
}

void Journal::undo() {
    for (; !writes_.empty(); writes_.pop_back())
        heap_.set(writes_.back().object, writes_.back().key, writes_.back().before);
}

} // namespace molt::lua
