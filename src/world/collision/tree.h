#pragma once

#include "world/actors/slots.h"
#include "world/collision/layers.h"
#include "world/collision/shapes.h"

#include <span>

namespace molt::world::collision {

/// Says which pairs matter. The union of many filters passes all that any of them does.
struct Filter {
    enum Role : std::uint8_t { Any = 1, Solid = 2 };

    Layers layer = 1, mask = all_layers;
    std::uint8_t is = Any, seeks = Any;

    [[nodiscard]] Filter with(const Filter& other) const {
        return {layer | other.layer, mask | other.mask, static_cast<std::uint8_t>(is | other.is),
                static_cast<std::uint8_t>(seeks | other.seeks)};
    }
    /// Each must have the other's layer in its mask, and one must be what the other seeks.
    [[nodiscard]] bool passes(const Filter& other) const {
        return (layer & other.mask) && (other.layer & mask) && ((is & other.seeks) | (other.is & seeks));
    }
};

/// The broad phase: a tree of bounds, built afresh each step by sorting along a Morton curve.
///
/// Sizes may be mixed and places far apart, since nothing in it has a fixed scale. A layer that ignores
/// itself has a branch of its own, so a heap of bullets is dismissed by one test.
class Tree {
public:
    struct Item {
        Bounds bounds;
        Filter filter;
    };
    /// Of indices into what was built from, the lower first.
    struct Pair {
        Index a = 0, b = 0;
    };

    void build(std::span<const Item> items);
    /// Makes an item's bounds take in `more`.
    void grow(Index index, const Bounds& more);

    /// Adds the pairs that overlap and pass each other's filter. Stops soon after there are `most`.
    void find_pairs(std::vector<Pair>& pairs, std::size_t most) const;

    /// Calls `visit(index)` for each item that passes `test(item)`. That is also asked of unions of items,
    /// and must pass one if it would pass a part.
    void search(const auto& test, const auto& visit) const {
        for (Index at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool passed = test(node.all);
            if (passed && node.leaf())
                for (Index i = node.first; i < node.last; ++i)
                    if (test(items_[i])) visit(keys_[i].index);
            at = passed ? at + 1 : node.after;
        }
    }

private:
    static constexpr Index leaf_size = 8;

    /// Its first child is the next node, and its second is the one `after` that.
    struct Node {
        Item all;
        Index first = 0, last = 0; ///< Its items, less `last` itself.
        Index after = 0;           ///< The next node that isn't below it.

        [[nodiscard]] bool leaf() const { return last - first <= leaf_size; }
    };
    struct Key {
        std::uint32_t code = 0;
        Index index = 0;
    };
    class PairFinder;

    /// Copies the items into the order of their keys.
    void take(std::span<const Item> items, Index first, Index last);
    void sort(std::span<const Item> items, Index first, Index last);
    void add_node(std::span<const Item> items, Index first, Index last, int sorts_left);

    std::vector<Node> nodes_;
    std::vector<Key> keys_, spare_keys_;
    std::vector<Item> items_;   ///< In the keys' order.
    std::vector<Index> places_; ///< Where each item went in that order.
};

} // namespace molt::world::collision
