#include "world/collision/touches.h"

namespace molt::world::collision {
namespace {

/// Follows a way at an even speed.
class Walker {
public:
    explicit Walker(const Way& way) : way_(way) {
        if (way.turns.empty()) return;
        for (std::size_t i = 0; i <= way.turns.size(); ++i) total_ += length(point(i + 1) - point(i));
        aim();
    }

    /// When it next turns, or else 1.
    [[nodiscard]] double turn_time() const { return end_; }
    /// `time` is no later than that, and no earlier than at the call before.
    Point go_to(double time) {
        if (time < end_)
            return point(leg_) + (point(leg_ + 1) - point(leg_)) * ((time - begin_) / (end_ - begin_));
        if (leg_ == way_.turns.size()) return way_.piece.at;
        ++leg_;
        begin_ = end_;
        aim();
        return point(leg_);
    }

private:
    [[nodiscard]] Point point(std::size_t i) const {
        return i == 0 ? way_.piece.from : i <= way_.turns.size() ? way_.turns[i - 1] : way_.piece.at;
    }
    void aim() {
        const double part = total_ > 0 ? length(point(leg_ + 1) - point(leg_)) / total_ : 0;
        end_ = leg_ == way_.turns.size() ? 1 : std::min(1.0, begin_ + part);
    }

    const Way& way_;
    std::size_t leg_ = 0;
    double total_ = 0, begin_ = 0, end_ = 1;
};

Touch touch_at(const Piece& a, Point a_at, const Piece& b, Point b_at, Point normal) {
    return {.normal = normal, .point = meeting_point(a.shape, a_at, b.shape, b_at, normal)};
}

std::optional<Touch> resting(const Piece& a, const Piece& b, double slop) {
    if (a.fixed && b.fixed) return std::nullopt;
    const bool one_way = a.one_way || b.one_way;
    Shape sum = a.shape + b.shape;
    if (one_way) sum = {sum.extent()};
    const Point apart = a.at - b.at;
    const auto [normal, depth] = overlap(sum, apart);
    if (depth < -slop) return std::nullopt;
    const bool only_corners =
        std::abs(apart.x) > sum.extent().x - slop && std::abs(apart.y) > sum.extent().y - slop;
    const bool stands = depth < 2 * slop && ((b.one_way && normal.y < 0) || (a.one_way && normal.y > 0));
    if (only_corners || (one_way && !stands)) return std::nullopt;
    Touch found = touch_at(a, a.at, b, b.at, normal);
    found.depth = depth > slop ? depth : 0;
    found.time = 1;
    return found;
}

/// When they first come to overlap from apart.
std::optional<Touch> entry(const Way& a, const Way& b, double slop) {
    const Shape core = (a.piece.shape + b.piece.shape).shrunk(slop);
    Walker one(a), other(b);
    Point a_from = a.piece.from, b_from = b.piece.from;
    for (double begin = 0; begin < 1;) {
        const double end = std::min(one.turn_time(), other.turn_time());
        const Point a_to = one.go_to(end), b_to = other.go_to(end), move = (a_to - a_from) - (b_to - b_from);
        if (const std::optional<Hit> hit = cast(core, a_from - b_from, move)) {
            const double part = time_at_surface(*hit, move, slop);
            Touch found = touch_at(a.piece, a_from + (a_to - a_from) * part, b.piece,
                                   b_from + (b_to - b_from) * part, hit->normal);
            found.time = begin + (end - begin) * part;
            return found;
        }
        begin = end;
        a_from = a_to;
        b_from = b_to;
    }
    return std::nullopt;
}

} // namespace

std::optional<Touch> touch(const Way& a, const Way& b) {
    const Piece &one = a.piece, &other = b.piece;
    const double slop = slop_between(one.from, one.at);
    if (one.solid && other.solid) return resting(one, other, slop);

    const Shape sum = one.shape + other.shape;
    const Overlap before = overlap(sum, one.from - other.from), after = overlap(sum, one.at - other.at);
    std::optional<Touch> found = before.depth > slop ? std::nullopt : entry(a, b, slop);
    if (after.depth > slop) {
        if (!found) found = touch_at(one, one.at, other, other.at, after.normal);
        found->depth = after.depth;
    } else if (before.depth > slop) {
        found = touch_at(one, one.from, other, other.from, before.normal);
        found->parting = true;
    }
    return found;
}

std::optional<Touch> touch(const Piece& piece, const TileGrid& grid) {
    const Point from = piece.solid ? piece.at : piece.from;
    std::optional<Touch> best;
    const auto rank = [](const Touch& each) { return std::tuple(each.parting, each.time, -each.depth); };
    each_cell(grid, piece.shape, from, piece.at - from, [&](const Cell& cell) {
        const Piece tile{.shape = cell.shape,
                         .from = cell.at,
                         .at = cell.at,
                         .solid = true,
                         .fixed = true,
                         .one_way = cell.one_way};
        std::optional<Touch> found = touch({piece, {}}, {tile, {}});
        if (found && (!best || rank(*found) < rank(*best))) best = found;
        return best && !best->parting ? best->time : 1;
    });
    return best;
}

} // namespace molt::world::collision
