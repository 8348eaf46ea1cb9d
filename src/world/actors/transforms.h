#pragma once

#include "core/geometry.h"
#include "world/actors/system.h"

namespace molt::world {

struct Actor;

/// Scripts may give no larger position, speed or scale, so that sums and products of a few stay finite.
inline constexpr double largest = 1e12;

/// Returns `value`, or throws if it is beyond `largest` either way.
double within_reach(std::string_view name, double value);

/// From an actor's own space to the world's.
struct Pose {
    Vec2 x_axis{1, 0}, y_axis{0, 1};
    Point origin;

    [[nodiscard]] Point vector(Point v) const { return Point::of(x_axis) * v.x + Point::of(y_axis) * v.y; }
    [[nodiscard]] Point point(Point p) const { return vector(p) + origin; }
    /// The inverse of `point`. A pose that is squashed flat gives 0, 0.
    [[nodiscard]] Point local(Point p) const;
};

struct Turn {
    float rotation = 0;
    Vec2 scale{1, 1};

    friend bool operator==(const Turn&, const Turn&) = default;
};

/// Its values are in the arrays of `Transforms`.
struct Transform : Component {};

/// Where actors are, in arrays by slot, so that moving and drawing a crowd reads little else.
/// Positions and turns are in the space of the nearest ancestor that has a Transform.
class Transforms final : public Components<Transform> {
public:
    explicit Transforms(Stage& owner) : Components(owner, "Transform", {}) {}

    Handle<Transform> make(Point position, Turn turn);

    [[nodiscard]] Point position(Index slot) const { return positions_[slot]; }
    /// Drawing glides there during the step.
    void move_to(Index slot, Point position) {
        if (!(flags_[slot] & Fresh)) moved_[slot] = moved_[slot] + (position - positions_[slot]).floats();
        positions_[slot] = position;
        stir(slot);
    }
    /// It is there at once, and passes through nothing on the way.
    void teleport(Index slot, Point position);
    /// Changes whenever it or an ancestor is teleported or gets another parent.
    [[nodiscard]] std::uint8_t jumps(Index slot) const {
        return flags_[slot] & Nested ? nested_jumps(slot) : jumps_[slot];
    }
    /// For an actor whose parent has changed.
    void count_jump(Index actor);

    [[nodiscard]] const Turn& turn(Index slot) const { return turns_[slot]; }
    /// With `alpha` below 1, as it was that far through the latest step.
    [[nodiscard]] Turn turn(Index slot, double alpha) const {
        return alpha < 1 && (flags_[slot] & Turning) ? turn_on_the_way(slot, alpha) : turns_[slot];
    }
    [[nodiscard]] bool nested(Index slot) const { return flags_[slot] & Nested; }
    void set_turn(Index slot, const Turn& turn);

    /// With `alpha` below 1, as it was that far through the latest step.
    [[nodiscard]] Pose pose(Index slot, double alpha = 1) const;
    /// The same for any actor: that of itself or its nearest ancestor with a Transform.
    [[nodiscard]] Pose actor_pose(Index actor, double alpha = 1) const;
    [[nodiscard]] Point world_position(Index slot) const {
        return flags_[slot] & Nested ? pose(slot).origin : positions_[slot];
    }
    void move_to_world(Index slot, Point position);

    /// Has its actor listed in `stirred` when it next moves or turns, other than by `advance`.
    void watch(Index slot) { flags_[slot] |= Watched; }
    std::vector<Handle<Actor>> stirred;

    /// What `advance` adds each second. `Motions` keeps it.
    void set_velocity(Index slot, Vec2 velocity) { velocities_[slot] = velocity; }
    void begin_step();
    void advance(double dt);

    /// For loops over many, until the next Transform is made.
    struct Arrays {
        const Point* positions;
        const Vec2* moved;
        const std::uint8_t* flags;

        /// Whether it has no parent, rotation or scale.
        [[nodiscard]] bool plain(Index slot) const { return !(flags[slot] & (Nested | Turned | Turning)); }
        [[nodiscard]] Point position(Index slot, double alpha) const {
            return positions[slot] - Point::of(moved[slot]) * (1 - alpha);
        }
    };
    [[nodiscard]] Arrays arrays() const { return {positions_.data(), moved_.data(), flags_.data()}; }
    [[nodiscard]] bool plain(Index slot) const { return arrays().plain(slot); }
    [[nodiscard]] Point position(Index slot, double alpha) const { return arrays().position(slot, alpha); }

    void added(Index slot) override;
    void removing(Index slot) override { displace_children(slot); }
    void actor_changed(Index slot) override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    enum Flag : std::uint8_t {
        Nested = 1,
        Turned = 2,
        Turning = 4, ///< In this step, so `turns_before_` counts.
        Fresh = 8,   ///< Made in this step, so it has no earlier place to glide from.
        Watched = 16,
    };

    void stir(Index slot) {
        if (flags_[slot] & Watched) list_as_stirred(slot);
    }
    void list_as_stirred(Index slot);
    /// When it comes or goes, they are in another space.
    void displace_children(Index slot);

    [[nodiscard]] Turn turn_on_the_way(Index slot, double alpha) const;
    [[nodiscard]] Pose local_pose(Index slot, double alpha) const;
    [[nodiscard]] std::uint8_t nested_jumps(Index slot) const;

    std::vector<Point> positions_;
    std::vector<Vec2> moved_, velocities_; ///< The first is the way that it has come in this step.
    std::vector<Turn> turns_, turns_before_;
    std::vector<std::uint8_t> flags_, jumps_;
};

} // namespace molt::world
