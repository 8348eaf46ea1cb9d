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
    bool outlined = false; ///< Whether they are drawn, over the rest of the world.

    void set_tiles(const TileSource& tiles) { tiles_ = &tiles; }
    /// Those that have an area, the oldest first. They are good until a script runs.
    [[nodiscard]] std::vector<TileGrid> grids() const;

    void changed(Index index);
    /// Just before Motion. A collider's first sweep starts here, however a script brought its actor there.
    void place_newcomers();
    void step();

    /// What stopped a solid's own move in the latest step. Each `b` is for the two calls below.
    [[nodiscard]] std::span<const collision::Touch> blocks(const Collider& collider) const;
    [[nodiscard]] const collision::Party& party(Index piece) const { return parties_[piece]; }
    [[nodiscard]] Point travel(Index piece) const;

    /// As it stands now.
    [[nodiscard]] collision::Piece piece_of(const Collider& collider) const;

    void added(Index index) override;
    void removing(Index index) override;
    void actor_changed(Index index) override;
    void gather(Painter& painter) override;
    void paint(Index index, Canvas& canvas, const View& view) override;

private:
    void put_in_order();
    void add_piece(Handle<Collider> handle);
    [[nodiscard]] Index carrier_of(const Collider& collider) const;
    void move_actor(Index piece);
    void settle_motion(Collider& collider);

    const TileSource* tiles_ = nullptr;
    collision::Field field_;
    collision::Contacts contacts_;
    std::vector<Handle<Collider>> in_order_;
    bool tidy_ = true; ///< They are by their actors' order, and none has gone.
    std::vector<Handle<Collider>> newcomers_;
    std::vector<collision::Party> parties_; ///< Of the field's pieces, and then of its maps.
    /// The pieces that may not end where their Transforms are, each after its actor's number of ancestors.
    std::vector<std::pair<int, Index>> unsure_;
};

} // namespace molt::world
