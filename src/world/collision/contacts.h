#pragma once

#include "world/collision/collider.h"
#include "world/collision/field.h"

#include <deque>

namespace molt::world::collision {

/// One side of a contact.
struct Party {
    Handle<Actor> actor;
    Handle<Collider> collider; ///< None for a tile map.
    std::uint64_t order = 0;   ///< The actor's.
    Layers layer = 1;
    bool hears_stays = false; ///< Most contacts in a step are old ones that nobody wants to hear of.
};

/// Remembers who touches whom from step to step, and tells the scripts: first of the contacts that have
/// ended, then of the new ones in the order that they began, then of the rest.
class Contacts {
public:
    explicit Contacts(Stage& stage) : stage_(stage) {}

    /// Takes the latest step's touches, and posts the calls.
    void update(std::span<const Touch> touches);

private:
    struct Pair {
        std::array<Party, 2> sides;
        Touch touch;
        std::array<bool, 2> entered{}; ///< Only a side that has heard of the start hears of the rest.

        [[nodiscard]] bool begun() const { return entered[0] || entered[1]; }
        [[nodiscard]] bool has_news(int side) const {
            return sides[side].collider && (sides[side].hears_stays || !entered[side]);
        }
        /// Sorts as a field's touches do.
        [[nodiscard]] auto key() const {
            return std::tuple(sides[0].order, !sides[1].collider, sides[1].order);
        }
    };

    void end(const Pair& pair);
    [[nodiscard]] bool takes_part(const Party& party) const;
    void deliver();
    void tell(const Pair& pair, int side, Contact::Event event);

    Stage& stage_;
    std::vector<Pair> pairs_, earlier_;
    std::vector<Index> due_;                 ///< Of `pairs_`, in the order to be told.
    std::deque<std::pair<Pair, int>> exits_; ///< With the side to tell. They outlast a script's error.
    bool posted_ = false;
};

} // namespace molt::world::collision
