#include "world/actors/transforms.h"

#include "world/stage.h"

#include <numbers>

namespace molt::world {
namespace {

/// Nested scales multiply without end, so each level is cut back.
Point bounded(Point p) {
    constexpr double bound = largest * 1e3;
    return {std::clamp(p.x, -bound, bound), std::clamp(p.y, -bound, bound)};
}

Pose inside(const Pose& outer, const Pose& inner) {
    return {bounded(outer.vector(Point::of(inner.x_axis))).floats(),
            bounded(outer.vector(Point::of(inner.y_axis))).floats(), bounded(outer.point(inner.origin))};
}

Turn between(const Turn& from, const Turn& to, float part) {
    // A scale that changes sign is a flip, and shouldn't pass through nothing.
    const auto scale = [part](float a, float b) { return a * b < 0 ? b : std::lerp(a, b, part); };
    const float short_way = std::remainder(to.rotation - from.rotation, 2 * std::numbers::pi_v<float>);
    return {to.rotation - short_way * (1 - part),
            {scale(from.scale.x, to.scale.x), scale(from.scale.y, to.scale.y)}};
}

} // namespace

double within_reach(std::string_view name, double value) {
    if (!(std::abs(value) <= largest))
        fail("{} must be from -{} to {}, not {}", name, largest, largest, value);
    return value;
}

Point Pose::local(Point p) const {
    const Point across = Point::of(x_axis), down = Point::of(y_axis), offset = p - origin;
    const double area = cross(across, down);
    return area == 0 ? Point() : bounded({cross(offset, down) / area, cross(across, offset) / area});
}

Handle<Transform> Transforms::make(Point position, Turn turn) {
    const Handle<Transform> made = Components::make({});
    const Index slot = made.index;
    const auto start = [slot]<class T>(std::vector<T>& array, std::type_identity_t<T> value) {
        cover(array, slot);
        array[slot] = value;
    };
    start(positions_, position);
    start(moved_, {});
    start(velocities_, {});
    start(turns_, turn);
    start(flags_, turn == Turn() ? Fresh : Fresh | Turned);
    start(jumps_, 0);
    return made;
}

void Transforms::teleport(Index slot, Point position) {
    positions_[slot] = position;
    moved_[slot] = {};
    flags_[slot] &= ~Turning;
    ++jumps_[slot];
    stir(slot);
}

void Transforms::list_as_stirred(Index slot) {
    flags_[slot] &= ~Watched;
    stirred.push_back(stage.actors.handle((*this)[slot].actor));
}

void Transforms::count_jump(Index actor) {
    const Actor& self = stage.actors[actor];
    if (self.transform != none) {
        // Enough to outweigh the difference between the old ancestors' counts and the new ones', most often.
        jumps_[self.transform] += 101;
        moved_[self.transform] = {};
        stir(self.transform);
    }
    for (Index child = self.first_child; child != none; child = stage.actors[child].next) count_jump(child);
}

std::uint8_t Transforms::nested_jumps(Index slot) const {
    std::uint8_t sum = 0;
    for (Index actor = (*this)[slot].actor; actor != none; actor = stage.actors[actor].parent)
        if (const Index own = stage.actors[actor].transform; own != none) sum += jumps_[own];
    return sum;
}

void Transforms::set_turn(Index slot, const Turn& turn) {
    std::uint8_t& flags = flags_[slot];
    if (!(flags & (Fresh | Turning))) {
        cover(turns_before_, slot);
        turns_before_[slot] = turns_[slot];
        flags |= Turning;
    }
    turns_[slot] = turn;
    flags = turn == Turn() ? flags & ~Turned : flags | Turned;
    stir(slot);
}

Turn Transforms::turn_on_the_way(Index slot, double alpha) const {
    return between(turns_before_[slot], turns_[slot], static_cast<float>(alpha));
}

Pose Transforms::local_pose(Index slot, double alpha) const {
    const auto [angle, scale] = turn(slot, alpha);
    const Affine rotation = angle == 0 ? Affine() : Affine::rotation(angle);
    return {rotation.x_axis * scale.x, rotation.y_axis * scale.y, position(slot, alpha)};
}

Pose Transforms::pose(Index slot, double alpha) const {
    const Pose own = local_pose(slot, alpha);
    if (!(flags_[slot] & Nested)) return own;
    return inside(actor_pose(stage.actors[(*this)[slot].actor].parent, alpha), own);
}

Pose Transforms::actor_pose(Index actor, double alpha) const {
    while (actor != none && stage.actors[actor].transform == none) actor = stage.actors[actor].parent;
    return actor == none ? Pose() : pose(stage.actors[actor].transform, alpha);
}

void Transforms::move_to_world(Index slot, Point position) {
    if (flags_[slot] & Nested)
        position = actor_pose(stage.actors[(*this)[slot].actor].parent).local(position);
    move_to(slot, position);
}

void Transforms::begin_step() {
    std::ranges::fill(moved_, Vec2());
    for (std::uint8_t& flags : flags_) flags &= ~(Fresh | Turning);
}

void Transforms::advance(double dt) {
    Point* __restrict positions = positions_.data();
    Vec2* __restrict moved = moved_.data();
    const Vec2* __restrict velocities = velocities_.data();
    const auto seconds = static_cast<float>(dt);
    for (std::size_t i = 0, count = positions_.size(); i < count; ++i) {
        positions[i] = positions[i] + Point::of(velocities[i]) * dt;
        moved[i] = moved[i] + velocities[i] * seconds;
    }
}

void Transforms::added(Index slot) {
    actor_changed(slot);
    displace_children(slot);
}

void Transforms::displace_children(Index slot) {
    const Actor& self = stage.actors[(*this)[slot].actor];
    for (Index child = self.first_child; child != none; child = stage.actors[child].next) count_jump(child);
}

void Transforms::actor_changed(Index slot) {
    const bool nested = stage.actors[(*this)[slot].actor].parent != none;
    flags_[slot] = nested ? flags_[slot] | Nested : flags_[slot] & ~Nested;
}

std::size_t Transforms::bytes() const {
    return Components::bytes() +
           bytes_of(positions_, moved_, velocities_, turns_, turns_before_, flags_, jumps_);
}

} // namespace molt::world
