#pragma once

#include "world/collision/collider.h"
#include "world/collision/field.h"

namespace molt::world::collision {

/// What a search may find.
struct Search {
    std::optional<std::span<const std::string_view>> layers; ///< All, if there is no list.
    Index ignored = none;                                    ///< An actor.
    bool triggers = true;
};

struct RayHit {
    Handle<Actor> actor;
    double x = 0, y = 0, normal_x = 0, normal_y = 0, distance = 0;
    std::string layer;
};

/// Answers questions about where colliders and tiles are at this moment. Lists have the oldest actor first.
///
/// It builds a tree at a step's first question. Colliders that change after that are strays, which it looks
/// through one by one, until that has cost as much as a new tree. No answer depends on which are which.
class Finder {
public:
    explicit Finder(Stage& stage) : stage_(stage) {}

    /// Any collider may have moved.
    void forget() { built_ = false; }
    void note_change(Index collider);

    /// The first thing that the ray goes into from outside.
    [[nodiscard]] std::optional<RayHit> cast_ray(Point from, Point to, const Search& search);
    /// A shape with no size is a point, and finds also what it is on the edge of.
    [[nodiscard]] std::vector<Handle<Actor>> overlapping(const Shape& shape, Point at, const Search& search);
    /// What it would be in contact with, if nothing moved.
    [[nodiscard]] std::vector<Handle<Actor>> touching(const Collider& collider, const Search& search);

private:
    void build();
    void watch(Index actor) const;
    void note_moved(Index actor);
    /// Calls `visit(collider, piece)` for at least those that the search allows and whose bounds are `near`.
    void each_collider(const Search& search, const auto& near, const auto& visit);
    [[nodiscard]] std::vector<TileGrid> grids(const Search& search) const;
    [[nodiscard]] std::vector<Handle<Actor>> in_order(std::vector<Handle<Actor>> actors) const;

    Stage& stage_;
    bool built_ = false;
    Tree tree_;
    std::vector<Tree::Item> items_;
    std::vector<Index> owners_; ///< The items' colliders.
    std::vector<Index> strays_;
    std::vector<bool> astray_; ///< By collider.
    std::size_t strays_seen_ = 0;
};

} // namespace molt::world::collision
