#pragma once

// Conversions of lists and records.

#include "lua/convert.h"

#include <memory>

namespace molt::lua {

/// Makes room on Lua's stack for working in a table, or for keeping more of what was in it.
void make_room(lua_State* L);

/// Lives while a table is being read. It makes room, and refuses one that lies too deep, as in a circle.
class InTable {
public:
    explicit InTable(lua_State* L);
    ~InTable() { --depth_; }
    InTable(const InTable&) = delete;
    InTable& operator=(const InTable&) = delete;

    /// Notes bytes that have been copied out of it, and throws once one argument has come to too many. A
    /// small list can hold a long one, or a long string, any number of times.
    void count_copy(std::size_t bytes) const;

private:
    int& depth_;
};

/// Well for a list whose first item is a number, if it has from `least` to `most` items.
[[nodiscard]] Fit fit_numbers(lua_State* L, int index, int type, std::size_t least, std::size_t most);
/// Whether the table at `index` has nothing in it.
[[nodiscard]] bool is_empty(lua_State* L, int index);

/// Throws the exception being handled again, as being about the item at `position` of a list.
[[noreturn]] void wrong_item(lua_Unsigned position);

/// The item at `position`, from 1, of the list at the absolute `index`.
template <class T>
T read_item(lua_State* L, int index, lua_Unsigned position) {
    const int type = lua_rawgeti(L, index, static_cast<lua_Integer>(position));
    const int top = keeps<T> ? lua_gettop(L) : 0;
    try {
        // Even if a T may be nil: with gaps, a small table can claim any length.
        if (type == LUA_TNIL) wrong(L, -1, Convert<T>::form());
        T item = read<T>(L, -1);
        if (keeps<T> && lua_gettop(L) != top)
            make_room(L);
        else
            lua_pop(L, 1);
        return item;
    } catch (...) {
        wrong_item(position);
    }
}

template <class T, class Allocator>
struct Convert<std::vector<T, Allocator>> {
    using Items = std::vector<T, Allocator>;
    static constexpr bool keeps = lua::keeps<T>;

    static std::string form() { return "a list"; }
    static Fit fit(lua_State* L, int index, int type) {
        if (type != LUA_TTABLE) return Fit::No;
        const int first = lua_rawgeti(L, index, 1);
        const Fit found = first == LUA_TNIL ? Fit::No : Convert<T>::fit(L, -1, first);
        lua_pop(L, 1);
        if (first == LUA_TNIL) return fit_if(is_empty(L, index));
        return std::max(found, Fit::Loosely);
    }
    static Items read(lua_State* L, int index) {
        if (!lua_istable(L, index)) wrong(L, index, "a list");
        index = lua_absindex(L, index);
        const lua_Unsigned count = lua_rawlen(L, index);
        if (count == 0 && !is_empty(L, index)) throw BadValue{"must be a list, not a table of named fields"};
        Items items = none(L);
        const InTable in_table(L);
        for (lua_Unsigned i = 1; i <= count; ++i) {
            items.push_back(read_item<T>(L, index, i));
            if constexpr (std::is_same_v<T, std::string>) in_table.count_copy(items.back().size());
        }
        in_table.count_copy(items.size() * sizeof(T));
        return items;
    }
    static void push(lua_State* L, const Items& items) {
        make_room(L);
        lua_createtable(L, static_cast<int>(items.size()), 0);
        lua_Integer position = 0;
        for (const T& item : items) {
            push_value(L, item);
            lua_rawseti(L, -2, ++position);
        }
    }

private:
    static Items none(lua_State* L) {
        if constexpr (std::is_same_v<Items, api::List<T>>)
            return Items(Vm::of(L).scratch());
        else
            return {};
    }
};

template <>
struct Convert<api::Points> {
    static std::string form() { return "a list of x and y values"; }
    static Fit fit(lua_State* L, int index, int type) {
        return Convert<api::List<float>>::fit(L, index, type);
    }
    static api::Points read(lua_State* L, int index);
};

/// Reads one type of record. It goes through the few fields that a table has, not the many that it might.
class RecordReader {
public:
    struct Field {
        std::string_view name;
        std::ptrdiff_t offset = 0;
        void (*read)(lua_State* L, void* field) = nullptr; ///< From the top of the stack.
        bool keeps = false;
    };

    explicit RecordReader(std::vector<Field> fields);

    void read(lua_State* L, int index, void* record) const;
    /// Sets the field `name` from the value on top of the stack. False if there is no such field.
    bool read_field(lua_State* L, std::string_view name, void* record) const;
    [[nodiscard]] std::vector<std::string_view> names() const;

private:
    [[nodiscard]] const Field* find(std::string_view name) const;
    [[noreturn]] void unknown_option(lua_State* L, int key) const;

    std::vector<Field> fields_;
    std::array<std::uint8_t, 256> by_hash_{}; ///< A field's index and one, with linear probing.
};

template <class T>
void read_into(lua_State* L, void* field) {
    T value = read<T>(L, -1);
    // Assigning a List would copy it out of the binder's memory.
    std::destroy_at(static_cast<T*>(field));
    std::construct_at(static_cast<T*>(field), std::move(value));
}

template <api::IsRecord T>
struct Convert<T> {
    static constexpr bool keeps = true; // its fields may

    static const RecordReader& reader() {
        static const RecordReader made(fields());
        return made;
    }

    static std::string form() { return "a table of options"; }
    static Fit fit(lua_State* L, int index, int type) {
        return fit_if(type == LUA_TTABLE && lua_rawlen(L, index) == 0);
    }
    static T read(lua_State* L, int index) {
        T record{};
        reader().read(L, index, &record);
        return record;
    }
    /// Spares a large record a copy.
    static std::optional<T> read_optional(lua_State* L, int index) {
        std::optional<T> record(std::in_place);
        reader().read(L, index, &*record);
        return record;
    }

    static void push(lua_State* L, const T& record) {
        make_room(L);
        lua_newtable(L);
        api::Record<T>::fields([&](std::string_view name, auto member, std::string_view) {
            lua::push(L, name);
            push_value(L, record.*member);
            lua_rawset(L, -3);
        });
    }

private:
    static std::vector<RecordReader::Field> fields() {
        std::vector<RecordReader::Field> found;
        const T sample{};
        api::Record<T>::fields([&]<class Field, class Owner>(std::string_view name, Field Owner::* member,
                                                             std::string_view) {
            const auto offset =
                reinterpret_cast<std::intptr_t>(&(sample.*member)) - reinterpret_cast<std::intptr_t>(&sample);
            found.push_back({name, offset, read_into<Field>, lua::keeps<Field>});
        });
        return found;
    }
};

/// Replaces the table on top of the stack with a view of it that can't be written to.
void make_read_only(lua_State* L);

template <class T>
struct Convert<api::ReadOnly<T>> {
    static void push(lua_State* L, const api::ReadOnly<T>& value) {
        push_value(L, value.record);
        make_read_only(L);
    }
};

} // namespace molt::lua
