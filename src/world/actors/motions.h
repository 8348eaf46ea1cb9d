#pragma once

#include "core/geometry.h"
#include "world/actors/system.h"

namespace molt::world {

/// Moves its actor in the space of its parent. Rates are for a second.
struct Motion : Component {
    bool listed = false; ///< Among those that do more than keep their speed.
    Point velocity;
    Vec2 acceleration;
    float spin = 0, drag = 0;

    [[nodiscard]] bool steady() const { return acceleration == Vec2() && spin == 0 && drag == 0; }
};

class Motions final : public Components<Motion> {
public:
    explicit Motions(Stage& owner) : Components(owner, "Motion", {"Transform"}) {}

    /// Call it after writing to one.
    void changed(Index index);
    void step(double dt);
    [[nodiscard]] bool all_steady() const { return unsteady_.empty(); }

    void added(Index index) override;
    void removing(Index index) override;
    void actor_changed(Index index) override { changed(index); }

private:
    std::vector<Handle<Motion>> unsteady_;
    std::size_t count_ = 0;
};

} // namespace molt::world
