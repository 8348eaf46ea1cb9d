#include "lua/reload/snapshot.h"

#include "lua/reload/shapes.h"

namespace molt::lua {
namespace {

using Kind = Value::Kind;

/// Appends the entries of the table on top of the stack, and returns the length of its list.
std::uint32_t read_table(Heap& heap, std::vector<Entry>& entries) {
    lua_State* L = heap.thread();
    std::uint32_t length = 0;
    const layout::Table& table = *layout::last(L).table;
    const std::optional<std::uint32_t> array = table.metatable ? array_length(L) : std::nullopt;
    if (array) {
        for (; length < *array; ++length) {
            lua_rawgeti(L, -1, length);
            entries.push_back({Value::integer(length), heap.pop()});
        }
    } else {
        while (lua_rawgeti(L, -1, length + 1) != LUA_TNIL)
            entries.push_back({Value::integer(++length), heap.pop()});
        lua_pop(L, 1);
    }

    const auto listed = [&](Value key) {
        return key.kind == Kind::Integer && key.bits - (array ? 0 : 1) < length;
    };
    const auto add = [&](Value key, Value value) {
        Entry& entry = entries.emplace_back(); // filled in place: copying a pair just written is slow
        entry.key = key;
        entry.value = value;
        return !key.nil() && !value.nil();
    };
    const std::size_t list_end = entries.size();
    const bool all_known = layout::all_fields(table, [&](const layout::Slot& key, const layout::Slot& value) {
        const Value known = heap.known(key);
        return listed(known) || add(known, heap.known(value));
    });
    if (!all_known) {
        entries.resize(list_end);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            if (const Value key = heap.key_at(-3, -2); !listed(key)) add(key, heap.at(-1));
    }
    if (table.metatable && lua_getmetatable(L, -1)) entries.push_back({metatable_key, heap.pop()});
    return length;
}

std::uint32_t read_entries(Heap& heap, Value object, std::vector<Entry>& entries) {
    lua_State* L = heap.thread();
    std::uint32_t length = 0;
    heap.push(object);
    if (object.kind == Kind::Table) {
        length = read_table(heap, entries);
    } else if (object.kind == Kind::Cell) {
        lua_getupvalue(L, -1, 1);
        entries.push_back({content_key, heap.pop()});
    } else if (object.kind == Kind::Closure) {
        for (int n = 1; const char* name = lua_getupvalue(L, -1, n); ++n) {
            lua_pop(L, 1);
            lua_pushstring(L, name);
            entries.push_back({heap.pop(), heap.cell(-1, n)});
        }
    }
    lua_pop(L, 1);
    return length;
}

} // namespace

void Snapshot::read(Heap& heap, Node& node) {
    node.first = static_cast<std::uint32_t>(entries_.size());
    node.length = read_entries(heap, node.object, entries_);
    node.count = static_cast<std::uint32_t>(entries_.size()) - node.first;
}

void Snapshot::add_alone(Heap& heap, Value table) {
    read(heap, nodes_.emplace_back(table));
    slot_of(table) = static_cast<std::uint32_t>(nodes_.size());
}

void Snapshot::add(Heap& heap, Value root, const Snapshot* boundary) {
    const auto meet = [&](Value value) {
        if (!value.has_identity() || (boundary && boundary->find(value))) return;
        std::uint32_t& slot = slot_of(value);
        if (slot == 0) {
            nodes_.push_back({value});
            slot = static_cast<std::uint32_t>(nodes_.size());
        }
        ++nodes_[slot - 1].references;
    };
    std::size_t next = nodes_.size();
    meet(root);
    if (next == nodes_.size()) return;

    const CollectorPause pause(heap.thread());
    for (; next < nodes_.size(); ++next) {
        read(heap, nodes_[next]);
        for (const Entry& entry : entries(nodes_[next])) {
            meet(entry.key);
            meet(entry.value);
        }
    }
}

std::vector<Write> Snapshot::changes(Heap& heap) const {
    const CollectorPause pause(heap.thread());
    std::vector<Write> writes;
    std::vector<Entry> now;
    for (const Node& node : nodes_) {
        if (node.object.kind != Kind::Table && node.object.kind != Kind::Cell) continue;
        now.clear();
        const std::uint32_t length = read_entries(heap, node.object, now);
        if (std::ranges::equal(entries(node), now)) continue;
        align(entries(node), now, std::identity(), [&](Value key, Value before, Value after) {
            const bool appended = before.nil() && key.kind == Kind::Integer && key.bits > node.length &&
                                  key.bits <= length && !is_array(heap, node.object);
            if (before != after) writes.push_back({node.object, key, before, after, appended});
        });
    }
    return writes;
}

} // namespace molt::lua
