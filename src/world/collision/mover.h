#pragma once

#include "world/collision/field.h"

namespace molt::world::collision {

/// Takes one solid through a step of a `Field`.
class Mover {
public:
    Mover(Field& field, Index index)
        : field_(field), index_(index), self_(field.pieces[index]),
          slop_(slop_between(self_.from, self_.to)) {}

    /// Is carried and pushed by the fixed solids that have moved. Returns how far it was pushed.
    Point give_way();
    /// Gets out of whatever it is in, and then makes its own move.
    void advance(Point shove);

private:
    /// A solid, or a cell of a map.
    struct Obstacle {
        Index id = none;
        Shape shape;
        Point at;
        bool one_way = false, fixed = true;
    };
    struct Stop {
        Obstacle obstacle;
        Point normal;
        double rank = HUGE_VAL; ///< The time by which it would be `slop_` inside. The least comes first.
        double time = 0;        ///< When it touches.
        bool inside = false;    ///< It was in the obstacle already, and would have gone deeper.
    };
    struct Intrusion {
        Obstacle obstacle;
        Overlap way_out;
    };
    /// Why it moves.
    enum class Cause {
        Own,
        Platform, ///< Other movers don't stop it, since they are being moved too.
        Escape,   ///< What it is inside doesn't stop it.
    };

    /// `visit` returns the time after which no more are wanted.
    void each_obstacle(Point move, const auto& visit);
    [[nodiscard]] std::optional<Stop> stop_by(const Obstacle& obstacle, Point move) const;
    [[nodiscard]] std::optional<Stop> first_stop(Point move, Cause cause, Index ignored);
    void slide(Point move, Cause cause, Index ignored = none);
    void note_block(const Obstacle& obstacle, Point normal, double time);

    [[nodiscard]] bool must_leave(const Obstacle& obstacle) const;
    [[nodiscard]] std::optional<Intrusion> deepest(Index ignored);
    void escape();
    /// How far it is in that direction to a place clear of all fixed solids, if less than `limit`.
    [[nodiscard]] std::optional<double> distance_out(Point from, Point direction, double limit) const;

    Field& field_;
    Index index_;
    Piece& self_;
    double slop_;
    std::vector<Index> inside_; ///< As `deepest` last found.
};

} // namespace molt::world::collision
