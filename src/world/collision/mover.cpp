#include "world/collision/mover.h"

namespace molt::world::collision {
namespace {

/// What is left of a move after this many stops is dropped.
constexpr int most_slides = 4;
constexpr int most_pushes = 6;
/// Of cells or solids that it looks through for a way out, in each direction.
constexpr int most_hops = 256;
/// In slops. A slide can end about two inside, so only more than this is truly in something.
constexpr double deep = 4;

} // namespace

void Mover::each_obstacle(Point move, const auto& visit) {
    field_.widen(index_, swept(self_.shape, self_.at, self_.at + move));
    for (Index i = field_.first_neighbours_[index_]; i != none; i = field_.neighbours_[i].next) {
        const Index id = field_.neighbours_[i].piece;
        const Piece& other = field_.pieces[id];
        visit(Obstacle{id, other.shape, other.at, other.one_way, other.fixed});
    }
    auto id = static_cast<Index>(field_.pieces.size());
    for (const Map& map : field_.maps) {
        if (map.layer & self_.mask)
            each_cell(map.grid, self_.shape, self_.at, move, [&](const Cell& cell) {
                return visit(Obstacle{id, cell.shape, cell.at, cell.one_way});
            });
        ++id;
    }
}

std::optional<Mover::Stop> Mover::stop_by(const Obstacle& obstacle, Point move) const {
    const Shape sum = self_.shape + obstacle.shape;
    const Point apart = self_.at - obstacle.at;
    if (std::abs(apart.x) - std::abs(move.x) > sum.extent().x ||
        std::abs(apart.y) - std::abs(move.y) > sum.extent().y)
        return std::nullopt;
    if (obstacle.one_way) {
        // Both count as boxes, or a circle would catch on the corners of a row of them.
        const double above = -apart.y - sum.extent().y;
        if (self_.drops || move.y <= std::max(above, 0.0) || above < -2 * slop_) return std::nullopt;
        const double time = std::max(above, 0.0) / move.y;
        if (std::abs(apart.x + move.x * time) >= sum.extent().x - slop_) return std::nullopt;
        return Stop{obstacle, {0, -1}, time, time};
    }
    // Against the shrunk shape, so that it isn't stopped by the edge of a floor level with the one it is on.
    const Shape core = sum.shrunk(slop_);
    if (const std::optional<Hit> hit = cast(core, apart, move))
        return Stop{obstacle, hit->normal, hit->time, time_at_surface(*hit, move, slop_)};
    const Overlap way_out = overlap(core, apart);
    if (way_out.depth < 0 || dot(move, way_out.normal) >= -1e-9 * length(move)) return std::nullopt;
    return Stop{obstacle, way_out.normal, 0, 0, true};
}

std::optional<Mover::Stop> Mover::first_stop(Point move, Cause cause, Index ignored) {
    std::optional<Stop> first;
    each_obstacle(move, [&](const Obstacle& obstacle) {
        const bool passes = obstacle.id == ignored || (cause == Cause::Platform && !obstacle.fixed) ||
                            (cause == Cause::Escape && std::ranges::binary_search(inside_, obstacle.id));
        if (const std::optional<Stop> stop = passes ? std::nullopt : stop_by(obstacle, move))
            if (!first || std::pair(stop->rank, obstacle.id) < std::pair(first->rank, first->obstacle.id))
                first = stop;
        return first ? first->rank : 1;
    });
    return first;
}

void Mover::note_block(const Obstacle& obstacle, Point normal, double time) {
    const Point point = meeting_point(self_.shape, self_.at, obstacle.shape, obstacle.at, normal);
    field_.blocks_.push_back({.a = index_, .b = obstacle.id, .normal = normal, .point = point, .time = time});
}

void Mover::slide(Point move, Cause cause, Index ignored) {
    const Point wish = move;
    double elapsed = 0;
    // It never turns back on its wish, which would make it shake in a corner.
    for (int i = 0; i < most_slides && dot(move, wish) > 0; ++i) {
        const std::optional<Stop> stop = first_stop(move, cause, ignored);
        if (!stop) {
            self_.at = self_.at + move;
            return;
        }
        const Point normal = stop->normal;
        self_.at = self_.at + move * stop->time;
        if (!stop->inside) {
            // Flush against a flat side, with no rounding for a script to see.
            const Shape sum = self_.shape + stop->obstacle.shape;
            if (normal.y == 0) self_.at.x = stop->obstacle.at.x + normal.x * sum.extent().x;
            if (normal.x == 0) self_.at.y = stop->obstacle.at.y + normal.y * sum.extent().y;
        }
        elapsed += (1 - elapsed) * stop->time;
        if (cause == Cause::Own) {
            note_block(stop->obstacle, normal, elapsed);
            field_.turns_.push_back(self_.at);
        }
        move = move * (1 - stop->time);
        move = move - normal * dot(move, normal);
    }
}

Point Mover::give_way() {
    const auto travel = [](const Piece& piece) {
        return piece.solid && piece.fixed ? piece.to - piece.from : Point();
    };
    const Index carrier = self_.rides;
    if (carrier != none) slide(travel(field_.pieces[carrier]), Cause::Platform, carrier);

    const Point start = self_.at;
    for (Index i = field_.first_neighbours_[index_]; i != none; i = field_.neighbours_[i].next) {
        const Index id = field_.neighbours_[i].piece;
        const Piece& other = field_.pieces[id];
        const Point move = travel(other);
        if (move == Point() || id == carrier) continue;
        // As the other sees it, this one moves the opposite way.
        const std::optional<Stop> stop =
            stop_by({id, other.shape, other.from, other.one_way}, Point() - move);
        if (!stop) continue;
        slide(stop->normal * (dot(move, stop->normal) * (1 - stop->time)), Cause::Platform, id);
        note_block({id, other.shape, other.to}, stop->normal, stop->time);
    }
    return self_.at - start;
}

void Mover::advance(Point shove) {
    Point move = self_.to - self_.from;
    // What it would have gone anyway, the push has done for it.
    if (const double pushed = dot(shove, shove); pushed > 0)
        move = move - shove * std::clamp(dot(move, shove) / pushed, 0.0, 1.0);

    escape();
    self_.turns.first = static_cast<Index>(field_.turns_.size());
    self_.blocks.first = static_cast<Index>(field_.blocks_.size());
    if (self_.at != self_.from) field_.turns_.push_back(self_.at);
    slide(move, Cause::Own);
    self_.turns.count = static_cast<Index>(field_.turns_.size()) - self_.turns.first;
    self_.blocks.count = static_cast<Index>(field_.blocks_.size()) - self_.blocks.first;
    if (self_.turns.count == 0) self_.at = self_.to;
}

bool Mover::must_leave(const Obstacle& obstacle) const {
    if (obstacle.one_way) return false;
    if (obstacle.fixed) return true;
    // Of two movers, it is for the newcomer to get out.
    return !field_.pieces[obstacle.id].placed || (self_.placed && obstacle.id < index_);
}

std::optional<Mover::Intrusion> Mover::deepest(Index ignored) {
    std::optional<Intrusion> found;
    inside_.clear();
    self_.crushed = false;
    each_obstacle({}, [&](const Obstacle& obstacle) {
        const Overlap way_out = overlap(self_.shape + obstacle.shape, self_.at - obstacle.at);
        if (way_out.depth <= slop_ / 2 || !must_leave(obstacle)) return 1.0;
        if (way_out.depth > deep * slop_) {
            if (inside_.empty() || inside_.back() != obstacle.id) inside_.push_back(obstacle.id);
            self_.crushed |= obstacle.fixed;
        }
        if (obstacle.id != ignored && (!found || std::pair(way_out.depth, found->obstacle.id) >
                                                     std::pair(found->way_out.depth, obstacle.id)))
            found = {obstacle, way_out};
        return 1.0;
    });
    std::ranges::sort(inside_);
    return found;
}

void Mover::escape() {
    const Point start = self_.at;
    std::optional<Intrusion> in = deepest(none);
    if (!in) return;
    const bool walled_in = self_.crushed && (self_.placed || inside_.back() >= field_.pieces.size());
    int pushes = 0;
    for (; in && pushes < most_pushes; ++pushes) {
        const Point before = self_.at;
        const auto [normal, depth] = in->way_out;
        slide(normal * depth, Cause::Escape);
        note_block(in->obstacle, normal, 0);
        in = deepest(dot(self_.at - before, normal) < depth / 2 ? in->obstacle.id : none);
    }

    // The way out of one part of a wall may lead into the next, so look through the whole. One that is being
    // squeezed doesn't: it would come out on the far side.
    if (!walled_in || (pushes == 1 && !self_.crushed)) return;
    double nearest = self_.crushed ? HUGE_VAL : length(self_.at - start);
    if (self_.crushed) self_.at = start;
    for (const Point direction : {Point{0, -1}, Point{-1, 0}, Point{1, 0}, Point{0, 1}}) {
        if (const std::optional<double> distance = distance_out(start, direction, nearest)) {
            nearest = *distance;
            self_.at = start + direction * nearest;
            self_.crushed = false;
        }
    }
    field_.widen(index_, swept(self_.shape, self_.at, self_.at));
}

std::optional<double> Mover::distance_out(Point from, Point direction, double limit) const {
    const Filter filter = self_.filter();
    double distance = 0;
    for (int i = 0; i < most_hops && distance < limit; ++i) {
        const Point at = from + direction * distance;
        double hop = 0;
        const auto clear = [&](const Shape& shape, Point centre, bool one_way) {
            const Shape sum = self_.shape + shape;
            if (!one_way && overlap(sum, at - centre).depth > slop_ / 2)
                hop = std::max(hop, std::abs(dot(sum.extent(), direction)) - dot(at - centre, direction));
            return 1.0;
        };
        const Bounds bounds = swept(self_.shape, at, at);
        field_.tree_.search(
            [&](const Tree::Item& item) {
                return item.bounds.overlaps(bounds) && item.filter.passes(filter);
            },
            [&](Index id) {
                const Piece& other = field_.pieces[id];
                if (other.solid && other.fixed) clear(other.shape, other.at, other.one_way);
            });
        for (const Map& map : field_.maps)
            if (map.layer & self_.mask)
                each_cell(map.grid, self_.shape, at, {},
                          [&](const Cell& cell) { return clear(cell.shape, cell.at, cell.one_way); });
        if (hop == 0) return distance;
        distance += hop;
    }
    return std::nullopt;
}

} // namespace molt::world::collision
