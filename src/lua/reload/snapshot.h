#pragma once

#include "lua/reload/heap.h"

#include <algorithm>
#include <span>

namespace molt::lua {

struct Entry {
    Value key, value;

    friend bool operator==(const Entry&, const Entry&) = default;
};

/// A copy of what some objects held at one moment.
class Snapshot {
public:
    /// A table's entries are its list, its other fields and its metatable; a closure's are its cells,
    /// by name; a cell's is its content.
    struct Node {
        Value object;
        std::uint32_t first = 0, count = 0;
        std::uint32_t length = 0;     ///< Of the list that the entries start with.
        std::uint32_t references = 0; ///< From roots and other nodes.
    };

    /// Adds `root` and all that it reaches, short of what is in `boundary`.
    void add(Heap& heap, Value root, const Snapshot* boundary = nullptr);

    /// Adds a table, but not what it holds.
    void add_alone(Heap& heap, Value table);

    [[nodiscard]] const Node* find(Value object) const {
        const bool known = object.has_identity() && object.bits < by_pin_.size() && by_pin_[object.bits] != 0;
        return known ? &nodes_[by_pin_[object.bits] - 1] : nullptr;
    }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::size_t index(const Node& node) const {
        return static_cast<std::size_t>(&node - nodes_.data());
    }
    [[nodiscard]] std::span<const Entry> entries(const Node& node) const {
        return std::span(entries_).subspan(node.first, node.count);
    }

    /// How the objects differ now. Writes to one object come together, and its appends in order.
    [[nodiscard]] std::vector<Write> changes(Heap& heap) const;

    /// Lets `visit` read or replace every value, the objects themselves included.
    void each_value(const auto& visit) {
        for (Entry& entry : entries_) {
            visit(entry.key);
            visit(entry.value);
        }
        std::ranges::fill(by_pin_, 0);
        for (Node& node : nodes_) {
            visit(node.object);
            slot_of(node.object) = static_cast<std::uint32_t>(index(node) + 1);
        }
    }

private:
    void read(Heap& heap, Node& node);
    std::uint32_t& slot_of(Value object) {
        if (object.bits >= by_pin_.size())
            by_pin_.resize(std::max<std::size_t>(object.bits + 1, by_pin_.size() * 2));
        return by_pin_[object.bits];
    }

    std::vector<Node> nodes_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> by_pin_; ///< A node's index and one.
};

/// Calls `visit(key, first's value, second's value)` for each key of either. Keys count as the same
/// when `canonical` makes them so, and a missing value is nil.
void align(std::span<const Entry> first, std::span<const Entry> second, const auto& canonical,
           const auto& visit) {
    // Tables made by the same code have their keys in the same order.
    std::size_t same = 0;
    for (; same < std::min(first.size(), second.size()) && first[same].key == second[same].key; ++same)
        visit(canonical(first[same].key), first[same].value, second[same].value);

    const auto sorted = [&](std::span<const Entry> entries) {
        std::vector<Entry> rest(entries.begin() + static_cast<std::ptrdiff_t>(same), entries.end());
        for (Entry& entry : rest) entry.key = canonical(entry.key);
        std::ranges::sort(rest, {}, &Entry::key);
        return rest;
    };
    const std::vector<Entry> left = sorted(first), right = sorted(second);
    for (auto a = left.begin(), b = right.begin(); a != left.end() || b != right.end();) {
        const Value key = b == right.end() || (a != left.end() && a->key < b->key) ? a->key : b->key;
        const Value from = a != left.end() && a->key == key ? a++->value : Value();
        const Value to = b != right.end() && b->key == key ? b++->value : Value();
        visit(key, from, to);
    }
}

} // namespace molt::lua
