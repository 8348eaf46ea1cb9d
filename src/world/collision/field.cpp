#include "world/collision/field.h"

#include "world/collision/mover.h"
#include "world/collision/touches.h"

namespace molt::world::collision {

void Field::begin() {
    items_.clear();
    pairs_.clear();
    neighbours_.clear();
    turns_.clear();
    blocks_.clear();
    movers_.clear();
    walls_move_ = false;
    first_neighbours_.assign(pieces.size(), none);
    for (Piece& piece : pieces) {
        if (piece.mover()) movers_.push_back(static_cast<Index>(items_.size()));
        walls_move_ |= piece.fixed && piece.to != piece.from;
        piece.at = piece.mover() ? piece.from : piece.to;
        // A slide strays by at most half the move, so with this to spare a slow mover seldom calls for
        // `widen`.
        const Point extent = piece.shape.extent();
        const double spare =
            piece.mover() ? std::min({length(piece.to - piece.from) / 2, extent.x, extent.y}) : 0;
        const Shape roomy = piece.shape + Shape{.radius = spare + slop_between(piece.from, piece.to)};
        items_.push_back({swept(roomy, piece.from, piece.to), piece.filter()});
    }
    tree_.build(items_);
    tree_.find_pairs(pairs_, most_pairs);
    note_pairs_from(0);
}

void Field::note_pairs_from(std::size_t first) {
    if (pairs_.size() > most_pairs)
        fail("more than {} pairs of colliders are touching; give them a `layer` and `meets`, so that those "
             "in a "
             "crowd ignore each other",
             most_pairs);
    if (movers_.empty()) return;
    const auto link = [&](Index mover, Index solid) {
        if (!pieces[mover].mover() || !pieces[solid].solid) return;
        neighbours_.push_back({solid, first_neighbours_[mover]});
        first_neighbours_[mover] = static_cast<Index>(neighbours_.size() - 1);
    };
    for (const auto [a, b] : std::span(pairs_).subspan(first)) {
        link(a, b);
        link(b, a);
    }
}

void Field::widen(Index piece, const Bounds& more) {
    const Tree::Item before = items_[piece];
    if (before.bounds.contains(more)) return;
    const Bounds after = before.bounds.with(more);
    const std::size_t known = pairs_.size();
    tree_.search(
        [&](const Tree::Item& item) {
            return item.bounds.overlaps(after) && item.filter.passes(before.filter);
        },
        [&](Index other) {
            if (!items_[other].bounds.overlaps(before.bounds))
                pairs_.push_back({std::min(piece, other), std::max(piece, other)});
        });
    items_[piece].bounds = after;
    tree_.grow(piece, more);
    note_pairs_from(known);
}

void Field::move_solids() {
    const auto alone = [&](Index i) {
        return first_neighbours_[i] == none && pieces[i].rides == none && maps.empty();
    };
    shoves_.assign(movers_.size(), {});
    // All are carried before any walks, or riders would stand in each other's way.
    for (std::size_t n = 0; n < movers_.size(); ++n)
        if (walls_move_ && !alone(movers_[n])) shoves_[n] = Mover(*this, movers_[n]).give_way();
    for (std::size_t n = 0; n < movers_.size(); ++n) {
        if (const Index i = movers_[n]; alone(i))
            pieces[i].at = pieces[i].to;
        else
            Mover(*this, i).advance(shoves_[n]);
    }
}

void Field::relocate(Index piece, Point at) {
    pieces[piece].at = at;
    widen(piece, swept(pieces[piece].shape, at, at));
}

std::span<const Touch> Field::find_touches() {
    const auto count = static_cast<Index>(pieces.size());
    touches_.clear();
    const auto add = [&](std::optional<Touch> touch, Index a, Index b) {
        if (!touch) return;
        std::tie(touch->a, touch->b) = std::minmax(a, b);
        if (b < a) touch->normal = Point() - touch->normal;
        touches_.push_back(*touch);
    };

    // Of several for one pair the first is kept, so a new wall is heard of before the floor.
    for (std::size_t i = blocks_.size(); i-- > 0;)
        if (const Touch& block = blocks_[i];
            pieces[block.a].listens || (block.b < count && pieces[block.b].listens))
            add(block, block.a, block.b);
    for (const auto [a, b] : pairs_)
        if (pieces[a].listens || pieces[b].listens)
            add(touch({pieces[a], turns_of(pieces[a])}, {pieces[b], turns_of(pieces[b])}), a, b);
    for (Index map = 0; map < maps.size(); ++map)
        for (Index i = 0; i < count; ++i)
            if (pieces[i].listens && (pieces[i].mask & maps[map].layer))
                add(touch(pieces[i], maps[map].grid), i, count + map);

    const auto pair_of = [](const Touch& each) { return std::uint64_t{each.a} << 32 | each.b; };
    std::ranges::stable_sort(touches_, {}, pair_of);
    touches_.erase(std::ranges::unique(touches_, {}, pair_of).begin(), touches_.end());
    return touches_;
}

} // namespace molt::world::collision
