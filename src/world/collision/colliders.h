#pragma once

#include "world/collision/collider.h"
#include "world/collision/contacts.h"
#include "world/collision/field.h"
#include "world/collision/finder.h"

namespace molt::world {

/// Takes the actors' colliders through a `Field` in each step, and puts the actors where they were stopped.
class Colliders final : public Components<Collider> {
public:
    explicit Colliders(Stage& owner);

    collision::LayerNames layers;
    collision::Finder finder;

    void set_tiles(const TileSource& tiles) { tiles_ = &tiles; }
    /// Those that have an area, the oldest first. They are good until a script runs.
    [[nodiscard]] std::vector<TileGrid> grids() const;

    void changed(Index index);
    /// Just before Motion. A collider's first sweep starts here, however a script brought its actor there.
    void place_newcomers();
    void step();

    /// What stopped a solid's own move in the latest step. Each `b` is for the two calls below.
    [[nodiscard]] std::span<const collision::Touch> blocks(const Collider& collider) const;
    [[nodiscard]] collision::Party party(Index piece) const;
    [[nodiscard]] Point travel(Index piece) const;

    /// As it stands now.
    [[nodiscard]] collision::Piece piece_of(const Collider& collider) const;

    void added(Index index) override;
    void removing(Index index) override { finder.note_change(index); }
    void actor_changed(Index index) override;

private:
    void gather_pieces();
    [[nodiscard]] bool listens(const Collider& collider) const;
    [[nodiscard]] Index carrier_of(const Collider& collider) const;
    void move_actors();
    void move_actor(Index piece);
    void settle_motion(Collider& collider);

    const TileSource* tiles_ = nullptr;
    collision::Field field_;
    collision::Contacts contacts_;
    std::vector<Handle<Collider>> in_order_; ///< With some that have gone.
    bool sorted_ = true;
    std::vector<Handle<Collider>> newcomers_;
    std::vector<Index> owners_;                 ///< Of the field's pieces.
    std::vector<std::pair<int, Index>> nested_; ///< Those whose actors have parents, after how many.
};

} // namespace molt::world
