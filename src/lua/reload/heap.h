#pragma once

#include "lua/layout.h"
#include "lua/reload/pointer_map.h"
#include "lua/vm.h"

#include <bit>
#include <cmath>
#include <unordered_map>

namespace molt::lua {

/// A Lua value as C++ can keep and compare it. NaN equals NaN, and 1 differs from 1.0.
struct Value {
    enum class Kind : std::uint8_t {
        Nil,
        Boolean,
        Integer,
        Float,
        Pointer,
        Metatable, ///< The key under which a table has its metatable.
        Content,   ///< The key under which a cell has its value.
        // The rest are pinned in a `Heap`, and `bits` is the pin.
        String,
        Vector, ///< Or a quaternion or matrix. Equal ones share a pin.
        Userdata,
        Table,
        Closure,
        Opaque, ///< A coroutine, a C function or a file: something whose state can't be compared.
        Cell,   ///< A variable that closures share.
    };

    Kind kind = Kind::Nil;
    std::uint64_t bits = 0;

    friend auto operator<=>(const Value&, const Value&) = default;

    static Value integer(std::size_t number) { return {Kind::Integer, number}; }
    static Value floating(double number) {
        return {Kind::Float, std::bit_cast<std::uint64_t>(std::isnan(number) ? std::nan("") : number)};
    }
    [[nodiscard]] bool nil() const { return kind == Kind::Nil; }
    [[nodiscard]] bool pinned() const { return kind >= Kind::String; }
    /// Whether running the same code again makes another one, rather than an equal value.
    [[nodiscard]] bool has_identity() const { return kind >= Kind::Table; }
};

inline constexpr Value metatable_key{Value::Kind::Metatable}, content_key{Value::Kind::Content};

/// Raw access to Lua's objects from C++. It pins those it has seen, until a sweep finds them unused.
class Heap {
public:
    explicit Heap(Vm& vm);

    /// A thread of its own, on whose stack the functions below work.
    [[nodiscard]] lua_State* thread() const { return L; }

    [[nodiscard]] Value at(int index) {
        const Value value = known(*layout::slot(L, index > 0 ? index : layout::top(L) + 1 + index));
        return value.nil() ? other_at(index) : value;
    }
    /// What `at` would give, if that needs no new pin and no call into Lua. Or else nil.
    [[nodiscard]] Value known(const layout::Slot& slot) const {
        using Kind = Value::Kind;
        const auto pinned = [&](Kind kind) {
            const std::uint32_t pin = pins_.find(slot.object);
            return pin ? Value{kind, pin} : Value();
        };
        switch (slot.tag) {
        case layout::Tag::False: return {Kind::Boolean, 0};
        case layout::Tag::True: return {Kind::Boolean, 1};
        case layout::Tag::Integer: return {Kind::Integer, static_cast<std::uint64_t>(slot.integer)};
        case layout::Tag::Float: return Value::floating(slot.number);
        case layout::Tag::ShortString:
        case layout::Tag::LongString: return pinned(Kind::String);
        case layout::Tag::Table: return pinned(Kind::Table);
        case layout::Tag::LuaFunction: return pinned(Kind::Closure);
        default: return {};
        }
    }
    /// The key at `index` of the table at `table`. Unlike `at`, it lets `get` and `set` find that very key.
    [[nodiscard]] Value key_at(int table, int index) {
        const Value key = at(index);
        if (key.kind == Value::Kind::Vector)
            note_vector_key(lua_absindex(L, table), lua_absindex(L, index), key);
        return key;
    }
    [[nodiscard]] Value pop();
    /// The value at `index` of another thread.
    [[nodiscard]] Value from(lua_State* other, int index);
    /// The variable that is upvalue `n` of the closure at `index`.
    [[nodiscard]] Value cell(int index, int n);
    /// A cell is pushed as a closure whose one upvalue it is.
    void push(Value value);

    /// The pin of the object or cell at `address`, or 0.
    [[nodiscard]] std::uint32_t pin_of(const void* address) const { return pins_.find(address); }
    [[nodiscard]] const void* address(std::uint64_t pin) const { return addresses_[pin]; }
    /// Every pin is less than this.
    [[nodiscard]] std::size_t pin_limit() const { return addresses_.size(); }

    /// `object` is a table or a cell.
    [[nodiscard]] Value get(Value object, Value key);
    void set(Value object, Value key, Value value);
    /// The number of items before a table's first gap.
    [[nodiscard]] std::size_t length(Value table);

    /// Releases every pin that `used` doesn't mark.
    void sweep(const std::vector<bool>& used);

private:
    Value other_at(int index);
    void note_vector_key(int table, int index, Value key);
    /// For the object on top of the stack.
    void push_key(Value key);
    Value pin(Value::Kind kind, const void* address, const auto& push_anchor);

    lua_State* L;
    Anchor anchor_;
    PointerMap pins_;
    std::vector<const void*> addresses_{nullptr};
    std::vector<std::uint32_t> free_;
    /// Lua shares short strings, so their address is enough. Long ones go by content, as vectors do.
    std::unordered_map<std::string_view, std::uint32_t> long_strings_, vectors_;
};

/// One change to a table or a cell.
struct Write {
    Value object, key, before, after;
    bool appended = false; ///< To the end of a list.
};

/// Makes changes that can be taken back.
class Journal {
public:
    explicit Journal(Heap& heap) : heap_(heap) {}

    void set(Value object, Value key, Value value);
    void undo();

private:
    Heap& heap_;
    std::vector<Write> writes_;
};

/// Keeps the collector, and so finalizers, from running in the middle of a walk.
class CollectorPause {
public:
    explicit CollectorPause(lua_State* state) : L(state), was_running_(lua_gc(L, LUA_GCISRUNNING) == 1) {
        if (was_running_) lua_gc(L, LUA_GCSTOP);
    }
    ~CollectorPause() {
        if (was_running_) lua_gc(L, LUA_GCRESTART);
    }
    CollectorPause(const CollectorPause&) = delete;
    CollectorPause& operator=(const CollectorPause&) = delete;

private:
    lua_State* L;
    bool was_running_;
};

} // namespace molt::lua
