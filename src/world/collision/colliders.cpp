#include "world/collision/colliders.h"

#include "world/actors/behaviours.h"
#include "world/actors/motions.h"
#include "world/actors/transforms.h"
#include "world/stage.h"

namespace molt::world {

using collision::Piece;

namespace {

Piece piece_at(const Collider& collider, Point place) {
    const Point centre = place + collider.offset;
    return {.shape = collider.shape,
            .from = centre,
            .to = centre,
            .at = centre,
            .layer = collider.layer,
            .mask = collider.meets,
            .solid = collider.kind != Collider::Kind::Trigger,
            .fixed = collider.fixed(),
            .one_way = collider.kind == Collider::Kind::OneWay};
}

} // namespace

Colliders::Colliders(Stage& owner)
    : Components(owner, "Collider", {"Transform"}), finder(owner), contacts_(owner) {}

std::vector<TileGrid> Colliders::grids() const {
    std::vector<TileGrid> found;
    if (!tiles_) return found;
    tiles_->each_grid([&](const TileGrid& grid) {
        if (std::min(grid.cell_width, grid.cell_height) >= collision::smallest &&
            !stage.actors[grid.actor.index].on_screen)
            found.push_back(grid);
    });
    std::ranges::sort(found, {}, [&](const TileGrid& grid) { return stage.actors[grid.actor.index].order; });
    return found;
}

Piece Colliders::piece_of(const Collider& collider) const {
    return piece_at(collider, stage.transforms->world_position(collider.transform));
}

void Colliders::added(Index index) {
    Collider& collider = (*this)[index];
    const Actor& actor = stage.actors[collider.actor];
    if (actor.on_screen) fail("a Collider works only in the world, and that actor is in screen space");
    collider.transform = actor.transform;
    collider.order = actor.order;
    tidy_ = false;
    in_order_.push_back(handle(index));
    actor_changed(index);
}

void Colliders::removing(Index index) {
    tidy_ = false;
    finder.note_change(index);
}

void Colliders::actor_changed(Index index) {
    Collider& collider = (*this)[index];
    const Actor& actor = stage.actors[collider.actor];
    const bool was_active = std::exchange(collider.active, actor.active && !actor.on_screen);
    if (collider.active && !was_active) newcomers_.push_back(handle(index));
    finder.note_change(index);
}

void Colliders::changed(Index index) {
    (*this)[index].unsettled = true;
    finder.note_change(index);
}

void Colliders::place_newcomers() {
    for (const Handle<Collider> newcomer : newcomers_) {
        Collider* collider = find(newcomer);
        if (!collider) continue;
        collider->last = stage.transforms->world_position(collider->transform);
        collider->jumps = stage.transforms->jumps(collider->transform);
        collider->unsettled = true;
        collider->carrier = {};
    }
    newcomers_.clear();
}

Index Colliders::carrier_of(const Collider& collider) const {
    const Collider* carrier = find(collider.carrier);
    if (!carrier) return none;
    for (Index above = collider.actor; above != none; above = stage.actors[above].parent)
        if (above == carrier->actor) return none; // it has been taken along already
    return carrier->piece;
}

void Colliders::put_in_order() {
    if (std::exchange(tidy_, true)) return;
    std::erase_if(in_order_, [&](Handle<Collider> each) { return !find(each); });
    const auto order = [&](Handle<Collider> each) { return (*this)[each.index].order; };
    if (!std::ranges::is_sorted(in_order_, {}, order)) std::ranges::sort(in_order_, {}, order);
}

void Colliders::add_piece(Handle<Collider> handle) {
    const Transforms& transforms = *stage.transforms;
    Collider& collider = (*this)[handle.index];
    collider.piece = collider.active ? static_cast<Index>(parties_.size()) : none;
    if (!collider.active) return;
    if (const std::uint8_t jumps = transforms.jumps(collider.transform); jumps != collider.jumps) {
        collider.jumps = jumps;
        collider.last = transforms.pose(collider.transform, 0).origin;
        collider.unsettled = true;
        collider.carrier = {};
    }
    Piece& piece = field_.pieces.emplace_back(piece_at(collider, collider.last));
    collider.last = transforms.world_position(collider.transform);
    piece.to = collider.last + collider.offset + collider.stride;
    const bool scripted =
        !stage.behaviours->empty() && stage.actors.get(collider.actor, *stage.behaviours) != none;
    piece.listens = scripted || collider.has_callbacks();
    piece.placed = std::exchange(collider.unsettled, false);
    piece.drops = std::exchange(collider.drops, false);
    collider.crushed = false;
    parties_.push_back({stage.actors.handle(collider.actor), handle, collider.order, collider.layer,
                        scripted || collider.callback(Contact::Event::Stay)});

    int depth = 0;
    if (!transforms.plain(collider.transform))
        for (Index above = stage.actors[collider.actor].parent; above != none;
             above = stage.actors[above].parent)
            ++depth;
    if (depth > 0 || piece.mover() || collider.stride != Point()) unsure_.emplace_back(depth, collider.piece);
}

void Colliders::move_actor(Index piece) {
    Transforms& transforms = *stage.transforms;
    Collider& collider = (*this)[parties_[piece].collider.index];
    const Piece& moved = field_.pieces[piece];
    collider.last = transforms.world_position(collider.transform);
    const Point place = moved.mover() ? moved.at - collider.offset : collider.last + collider.stride;
    if (moved.mover() ? moved.at != collider.last + collider.offset : place != collider.last) {
        transforms.move_to_world(collider.transform, place);
        collider.last = transforms.world_position(collider.transform);
    }
    if (!moved.mover() && collider.last + collider.offset != moved.at)
        field_.relocate(piece, collider.last + collider.offset);

    collider.crushed = moved.crushed;
    collider.stride = {};
    collider.carrier = {};
    if (moved.blocks.count > 0 && !stage.motions->all_steady()) settle_motion(collider);
}

/// What lies on a floor must not gather speed. In the step that it lands it keeps it, so that it can be
/// bounced.
void Colliders::settle_motion(Collider& collider) {
    const Index index = stage.actors.get(collider.actor, *stage.motions);
    if (index == none) return;
    Motion& motion = (*stage.motions)[index];
    if (motion.acceleration == Vec2()) return;
    const Pose space = stage.transforms->actor_pose(stage.actors[collider.actor].parent);
    for (const collision::Touch& block : blocks(collider)) {
        const Point normal{dot(Point::of(space.x_axis), block.normal),
                           dot(Point::of(space.y_axis), block.normal)};
        if (dot(Point::of(motion.acceleration), normal) >= 0) continue;
        collider.carrier = party(block.b).collider;
        if (block.time > 0 || dot(motion.velocity, normal) >= 0) continue;
        motion.velocity = motion.velocity - normal * (dot(motion.velocity, normal) / dot(normal, normal));
        stage.motions->changed(index);
    }
}

void Colliders::step() {
    finder.forget();
    put_in_order();
    field_.pieces.clear();
    field_.maps.clear();
    parties_.clear();
    unsure_.clear();
    for (const Handle<Collider> each : in_order_) add_piece(each);
    for (const auto& [depth, piece] : unsure_)
        field_.pieces[piece].rides = carrier_of((*this)[parties_[piece].collider.index]);
    for (const TileGrid& grid : grids()) {
        field_.maps.push_back({grid, layers.add(grid.layer)});
        parties_.push_back({grid.actor, {}, stage.actors[grid.actor.index].order, field_.maps.back().layer});
    }

    field_.begin();
    field_.move_solids();
    // Parents first, since one that was stopped takes its children back with it.
    if (!std::ranges::is_sorted(unsure_)) std::ranges::sort(unsure_);
    for (const auto& [depth, piece] : unsure_) move_actor(piece);
    contacts_.update(field_.find_touches());
}

std::span<const collision::Touch> Colliders::blocks(const Collider& collider) const {
    if (collider.piece == none) return {};
    return field_.blocks_of(field_.pieces[collider.piece]);
}

Point Colliders::travel(Index piece) const {
    return piece < field_.pieces.size() ? field_.pieces[piece].at - field_.pieces[piece].from : Point();
}

} // namespace molt::world
