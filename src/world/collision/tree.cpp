#include "world/collision/tree.h"

#include <bit>
#include <utility>

namespace molt::world::collision {
namespace {

constexpr int axis_bits = 13;
/// A crowd that shares one code is sorted again on its own scale. Five such scales cover all of a double.
constexpr int most_sorts = 5;

/// Puts a 0 before each bit.
std::uint32_t spread(std::uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/// 0 for all that may meet their own layer, and else a number of the layer's, below 64.
std::uint32_t branch_of(const Filter& filter) {
    return filter.layer & filter.mask ? 0 : 1 + std::countr_zero(filter.layer) % 63;
}

/// Twice the centre, which sorts the same.
Point middle(const Tree::Item& item) {
    return item.bounds.low + item.bounds.high;
}

Tree::Item joined(const Tree::Item& a, const Tree::Item& b) {
    return {a.bounds.with(b.bounds), a.filter.with(b.filter)};
}

} // namespace

void Tree::take(std::span<const Item> items, Index first, Index last) {
    for (Index i = first; i < last; ++i) {
        items_[i] = items[keys_[i].index];
        places_[keys_[i].index] = i;
    }
}

void Tree::sort(std::span<const Item> items, Index first, Index last) {
    std::span<Key> keys(&keys_[first], last - first), spare(&spare_keys_[first], last - first);
    Bounds all = Bounds::around(middle(items[keys[0].index]), {});
    for (const Key& key : keys) all = all.with(Bounds::around(middle(items[key.index]), {}));
    const double scale =
        ((1 << axis_bits) - 1) / std::max({all.high.x - all.low.x, all.high.y - all.low.y, 1e-9});

    std::array<std::array<Index, 256>, 4> counts{};
    for (Key& key : keys) {
        const Point cell = (middle(items[key.index]) - all.low) * scale;
        key.code = branch_of(items[key.index].filter) << 2 * axis_bits |
                   spread(static_cast<std::uint32_t>(cell.x)) << 1 |
                   spread(static_cast<std::uint32_t>(cell.y));
        for (int byte = 0; byte < 4; ++byte) ++counts[byte][key.code >> 8 * byte & 255];
    }
    // A radix sort. Its passes are even in number, so the keys end where they began.
    for (int byte = 0; byte < 4; ++byte) {
        Index start = 0;
        for (Index& count : counts[byte]) start += std::exchange(count, start);
        for (const Key& key : keys) spare[counts[byte][key.code >> 8 * byte & 255]++] = key;
        std::swap(keys, spare);
    }
    take(items, first, last);
}

void Tree::add_node(std::span<const Item> items, Index first, Index last, int sorts_left) {
    const std::size_t self = nodes_.size();
    Item all;
    if (nodes_.emplace_back(Node{.first = first, .last = last}).leaf()) {
        all = items_[first];
        for (Index i = first + 1; i < last; ++i) all = joined(all, items_[i]);
    } else {
        const auto differences = [&] { return keys_[first].code ^ keys_[last - 1].code; };
        if (differences() == 0 && sorts_left > 0) {
            sort(items, first, last);
            sorts_left = differences() == 0 ? 0 : sorts_left - 1;
        }
        Index split = first + (last - first) / 2;
        if (const std::uint32_t bit = std::bit_floor(differences())) {
            const auto before = [bit](const Key& key) { return !(key.code & bit); };
            split = static_cast<Index>(std::partition_point(&keys_[first], &keys_[last - 1], before) -
                                       keys_.data());
        }
        add_node(items, first, split, sorts_left);
        add_node(items, split, last, sorts_left);
        all = joined(nodes_[self + 1].all, nodes_[nodes_[self + 1].after].all);
    }
    nodes_[self].all = all;
    nodes_[self].after = static_cast<Index>(nodes_.size());
}

void Tree::build(std::span<const Item> items) {
    const auto count = static_cast<Index>(items.size());
    nodes_.clear();
    keys_.resize(count);
    spare_keys_.resize(count);
    items_.resize(count);
    places_.resize(count);
    for (Index i = 0; i < count; ++i) keys_[i] = {0, i};
    if (count <= leaf_size) take(items, 0, count);
    if (count > 0) add_node(items, 0, count, most_sorts);
}

void Tree::grow(Index index, const Bounds& more) {
    const Index place = places_[index];
    items_[place].bounds = items_[place].bounds.with(more);
    for (Index at = 0;; at = place < nodes_[at + 1].last ? at + 1 : nodes_[at + 1].after) {
        nodes_[at].all.bounds = nodes_[at].all.bounds.with(more);
        if (nodes_[at].leaf()) return;
    }
}

/// Walks the tree against itself.
class Tree::PairFinder {
public:
    PairFinder(const Tree& tree, std::vector<Pair>& pairs, std::size_t most)
        : tree_(tree), pairs_(pairs), most_(most) {}

    void within(const Node& node) {
        if (!node.all.filter.passes(node.all.filter) || pairs_.size() > most_) return;
        if (node.leaf()) {
            for (Index a = node.first; a + 1 < node.last; ++a)
                add(a, overlapping(tree_.items_[a].bounds, a + 1, node.last), a + 1);
            return;
        }
        within(first_child(node));
        within(second_child(node));
        between(first_child(node), second_child(node));
    }

private:
    static const Node& first_child(const Node& node) { return *(&node + 1); }
    [[nodiscard]] const Node& second_child(const Node& node) const {
        return tree_.nodes_[first_child(node).after];
    }

    /// A bit for each item, from `first` on.
    [[nodiscard]] unsigned overlapping(const Bounds& bounds, Index first, Index last) const {
        unsigned bits = 0;
        for (Index i = first; i < last; ++i)
            bits |= static_cast<unsigned>(bounds.overlaps(tree_.items_[i].bounds)) << (i - first);
        return bits;
    }

    void add(Index a, unsigned others, Index first) {
        for (; others != 0; others &= others - 1) {
            const Index b = first + std::countr_zero(others);
            if (!tree_.items_[a].filter.passes(tree_.items_[b].filter)) continue;
            const auto [low, high] = std::minmax(tree_.keys_[a].index, tree_.keys_[b].index);
            pairs_.push_back({low, high});
        }
    }

    void between(const Node& a, const Node& b) {
        if (a.all.bounds.overlaps(b.all.bounds) && a.all.filter.passes(b.all.filter)) descend(a, b);
    }

    void descend(const Node& a, const Node& b) {
        if (pairs_.size() > most_) return;
        const bool a_has_more = a.last - a.first > b.last - b.first;
        const Node &large = a_has_more ? a : b, &small = a_has_more ? b : a;
        if (!large.leaf()) {
            between(first_child(large), small);
            between(second_child(large), small);
            return;
        }
        for (unsigned near = overlapping(large.all.bounds, small.first, small.last); near != 0;
             near &= near - 1) {
            const Index one = small.first + std::countr_zero(near);
            add(one, overlapping(tree_.items_[one].bounds, large.first, large.last), large.first);
        }
    }

    const Tree& tree_;
    std::vector<Pair>& pairs_;
    std::size_t most_;
};

void Tree::find_pairs(std::vector<Pair>& pairs, std::size_t most) const {
    if (!nodes_.empty()) PairFinder(*this, pairs, most).within(nodes_.front());
}

} // namespace molt::world::collision
