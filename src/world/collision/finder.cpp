#include "world/collision/finder.h"

#include "world/actors/transforms.h"
#include "world/collision/colliders.h"
#include "world/collision/touches.h"
#include "world/stage.h"

namespace molt::world::collision {
namespace {

/// Putting a collider in a tree costs about as much as looking at this many strays.
constexpr std::size_t build_cost = 6;

} // namespace

void Finder::note_change(Index collider) {
    if (!built_) return;
    cover(astray_, collider);
    if (astray_[collider]) return;
    astray_[collider] = true;
    strays_.push_back(collider);
}

void Finder::watch(Index actor) const {
    for (; actor != none; actor = stage_.actors[actor].parent)
        if (const Index transform = stage_.actors[actor].transform; transform != none)
            stage_.transforms->watch(transform);
}

void Finder::build() {
    items_.clear();
    owners_.clear();
    strays_.clear();
    astray_.assign(astray_.size(), false);
    strays_seen_ = 0;
    stage_.transforms->stirred.clear();
    stage_.colliders->each([&](Index index, const Collider& collider) {
        if (!collider.active) return;
        const Piece piece = stage_.colliders->piece_of(collider);
        items_.push_back({swept(piece.shape, piece.at, piece.at), {.layer = piece.layer}});
        owners_.push_back(index);
        cover(astray_, index);
        watch(collider.actor);
    });
    tree_.build(items_);
    built_ = true;
}

void Finder::note_moved(Index actor) {
    if (const Index collider = stage_.actors.get(actor, *stage_.colliders); collider != none)
        note_change(collider);
    for (Index child = stage_.actors[actor].first_child; child != none; child = stage_.actors[child].next)
        note_moved(child);
}

void Finder::each_collider(const Search& search, const auto& near, const auto& visit) {
    const Colliders& colliders = *stage_.colliders;
    if (!built_ || strays_seen_ > build_cost * (owners_.size() + strays_.size())) build();
    for (const Handle<Actor> moved : stage_.transforms->stirred)
        if (stage_.actors.find(moved)) note_moved(moved.index);
    stage_.transforms->stirred.clear();
    strays_seen_ += strays_.size();

    Layers mask = search.layers ? 0 : all_layers;
    if (search.layers)
        for (const std::string_view name : *search.layers) mask |= colliders.layers.find(name);
    const auto offer = [&](const Collider& collider) {
        // One that has been freed is as if new, and so not active.
        if (collider.active && (collider.layer & mask) && collider.actor != search.ignored &&
            (search.triggers || collider.kind != Collider::Kind::Trigger))
            visit(collider, colliders.piece_of(collider));
    };
    tree_.search([&](const Tree::Item& item) { return (item.filter.layer & mask) && near(item.bounds); },
                 [&](Index item) {
                     if (!astray_[owners_[item]]) offer(colliders[owners_[item]]);
                 });
    for (const Index stray : strays_) offer(colliders[stray]);
}

std::vector<TileGrid> Finder::grids(const Search& search) const {
    std::vector<TileGrid> found = stage_.colliders->grids();
    std::erase_if(found, [&](const TileGrid& grid) {
        return grid.actor.index == search.ignored ||
               (search.layers && std::ranges::find(*search.layers, grid.layer) == search.layers->end());
    });
    return found;
}

std::vector<Handle<Actor>> Finder::in_order(std::vector<Handle<Actor>> actors) const {
    std::ranges::sort(actors, {}, [&](Handle<Actor> actor) { return stage_.actors[actor.index].order; });
    actors.erase(std::ranges::unique(actors).begin(), actors.end());
    return actors;
}

std::optional<RayHit> Finder::cast_ray(Point from, Point to, const Search& search) {
    const Point move = to - from;
    std::optional<RayHit> first;
    std::pair<double, std::uint64_t> rank{1, ~std::uint64_t()};
    const auto offer = [&](const std::optional<Hit>& hit, Index actor, std::string_view layer) {
        if (!hit || std::pair(hit->time, stage_.actors[actor].order) >= rank) return;
        rank = {hit->time, stage_.actors[actor].order};
        const Point at = from + move * hit->time, normal = hit->normal + Point(); // never -0
        first = {stage_.actors.handle(actor), at.x, at.y, normal.x, normal.y, length(move) * hit->time,
                 std::string(layer)};
    };
    each_collider(
        search, [&](const Bounds& bounds) { return crosses(bounds, from, move * rank.first); },
        [&](const Collider& collider, const Piece& piece) {
            const std::optional<Hit> hit = cast(piece.shape, from - piece.at, move);
            if (hit && (!piece.one_way || hit->normal.y < 0))
                offer(hit, collider.actor, stage_.colliders->layers.name(collider.layer));
        });
    for (const TileGrid& grid : grids(search))
        offer(collision::cast_ray(grid, from, move), grid.actor.index, grid.layer);
    return first;
}

std::vector<Handle<Actor>> Finder::overlapping(const Shape& shape, Point at, const Search& search) {
    const double least = shape.extent() == Point() ? 0 : slop_between(at, at);
    const auto meets = [&](const Shape& other, Point centre) {
        return overlap(shape + other, at - centre).depth >= least;
    };
    const Bounds area = swept(shape, at, at);
    std::vector<Handle<Actor>> found;
    each_collider(
        search, [&](const Bounds& bounds) { return bounds.overlaps(area); },
        [&](const Collider& collider, const Piece& piece) {
            if (meets(piece.shape, piece.at)) found.push_back(stage_.actors.handle(collider.actor));
        });
    for (const TileGrid& grid : grids(search)) {
        bool met = false;
        each_cell(grid, shape, at, {}, [&](const Cell& cell) {
            met = met || meets(cell.shape, cell.at);
            return met ? -1.0 : 1.0;
        });
        if (met) found.push_back(grid.actor);
    }
    return in_order(std::move(found));
}

std::vector<Handle<Actor>> Finder::touching(const Collider& collider, const Search& search) {
    if (!collider.active) return {};
    const Piece self = stage_.colliders->piece_of(collider);
    const Bounds area = swept(self.shape, self.at, self.at);
    std::vector<Handle<Actor>> found;
    each_collider(
        search, [&](const Bounds& bounds) { return bounds.overlaps(area); },
        [&](const Collider& other, const Piece& piece) {
            if (&other != &collider && (self.layer & piece.mask) && (piece.layer & self.mask) &&
                touch({self, {}}, {piece, {}}))
                found.push_back(stage_.actors.handle(other.actor));
        });
    for (const TileGrid& grid : grids(search))
        if ((self.mask == all_layers || (self.mask & stage_.colliders->layers.find(grid.layer))) &&
            touch(self, grid))
            found.push_back(grid.actor);
    return in_order(std::move(found));
}

} // namespace molt::world::collision
