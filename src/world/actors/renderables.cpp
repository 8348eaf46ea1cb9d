#include "world/actors/renderables.h"

#include "world/actors/transforms.h"
#include "world/stage.h"

#include <ranges>

namespace molt::world {

Index Renderables::slot_of(Index index) const {
    return stage.actors[(*this)[index].actor].transform;
}

void Renderables::show(Index index, Shape shape) {
    pictures.clear((*this)[index].picture);
    (*this)[index].shape = shape;
    changed(index);
}

void Renderables::show(Index index, const ImageSource& source, Fit fit) {
    (*this)[index].fit = fit;
    want(index, source);
    changed(index);
}

void Renderables::arrived(Handle<void> handle) {
    changed(handle.index);
}

void Renderables::crop(Index index, std::optional<Rect> part) {
    (*this)[index].cropped = part.has_value();
    if (part) {
        cover(crops_, slot_of(index));
        crops_[slot_of(index)] = *part;
    }
    changed(index);
}

void Renderables::set_z_index(Index index, double z) {
    Renderable& self = (*this)[index];
    if (std::exchange(self.z_index, z) != z && !self.loose()) unsort(slot_of(index));
}

Point Renderables::image_size(Index index) const {
    const Renderable& self = (*this)[index];
    if (self.picture.shown == 0) return {};
    const Rect& area = self.cropped ? crops_[slot_of(index)] : pictures.image(self.picture.shown).area;
    return {area.width, area.height};
}

Point Renderables::size(Index index) const {
    const Renderable& self = (*this)[index];
    const Point own = self.shape ? Point{Renderable::shape_side, Renderable::shape_side} : image_size(index);
    if (self.width > 0 && self.height > 0) return {self.width, self.height};
    if (own.x <= 0 || own.y <= 0) return {self.width, self.height};
    // One side of an image brings the other with it.
    if (self.width > 0)
        return {self.width, self.shape ? own.y : std::min(self.width, largest) * own.y / own.x};
    if (self.height > 0)
        return {self.shape ? own.x : std::min(self.height, largest) * own.x / own.y, self.height};
    return own;
}

void Renderables::changed(Index index) {
    Renderable& self = (*this)[index];
    if (self.picture.shown != 0) self.shape.reset();
    if (self.picture.wanted == 0) self.shown_fit = self.fit;
    if (self.loose()) return;

    Point box = size(index);
    box = {std::min(box.x, largest), std::min(box.y, largest)};
    if (const Point own = image_size(index); self.shown_fit == Fit::Contain && own.x > 0 && own.y > 0)
        box = own * std::min(box.x / own.x, box.y / own.y);
    const Color color = self.color.faded(static_cast<float>(self.opacity));
    const Actor& actor = stage.actors[self.actor];
    const bool shown = actor.active && self.visible && (self.shape || self.picture.shown != 0);
    looks_[actor.transform] = {box.floats(), color, {}};
    if (!shown) return;
    looks_[actor.transform].style = {
        self.picture.shown, static_cast<std::uint32_t>(self.shape.value_or(Shape::Box)),
        static_cast<std::uint32_t>(self.blend), self.cropped && !self.shape, true};
}

void Renderables::added(Index index) {
    const Index slot = slot_of(index);
    cover(looks_, slot);
    cover(owners_, slot);
    cover(places_, slot);
    owners_[slot] = index;
    unsort(slot);
    PicturedComponents::added(index);
    changed(index);
}

void Renderables::removing(Index index) {
    const Index slot = slot_of(index);
    looks_[slot] = {};
    owners_[slot] = none;
    unsort(slot);
}

void Renderables::actor_changed(Index index) {
    const Actor& actor = stage.actors[(*this)[index].actor];
    if (places_[actor.transform] != (actor.on_screen ? OnScreen : InWorld)) unsort(actor.transform);
    changed(index);
}

void Renderables::unsort(Index slot) {
    if (std::exchange(places_[slot], Unsorted) != Unsorted) unsorted_.push_back(slot);
}

Renderables::Depth Renderables::depth_of(Index slot) const {
    const Renderable& self = (*this)[owners_[slot]];
    const Actor& actor = stage.actors[self.actor];
    return {actor.on_screen, self.z_index, actor.order};
}

std::span<const Index> Renderables::in_order() {
    if (pictures.take_resized()) each([&](Index index, const Renderable&) { changed(index); });
    if (unsorted_.empty()) return sorted_;

    std::erase_if(sorted_, [&](Index slot) { return places_[slot] == Unsorted; });
    std::vector<std::pair<Depth, Index>> arrivals;
    arrivals.reserve(unsorted_.size());
    for (const Index slot : std::exchange(unsorted_, {})) {
        places_[slot] = Absent;
        if (owners_[slot] == none) continue;
        arrivals.emplace_back(depth_of(slot), slot);
        places_[slot] = arrivals.back().first.on_screen ? OnScreen : InWorld;
    }
    if (!std::ranges::is_sorted(arrivals)) std::ranges::sort(arrivals);

    // From the front backwards, so that each that stays is moved once and few have their depths looked up.
    auto kept = static_cast<std::ptrdiff_t>(sorted_.size());
    sorted_.resize(sorted_.size() + arrivals.size());
    auto out = sorted_.end();
    for (const auto& arrival : arrivals | std::views::reverse) {
        const auto end = sorted_.begin() + kept;
        const auto from =
            kept == 0 || depth_of(end[-1]) < arrival.first
                ? end
                : std::ranges::upper_bound(
                      sorted_.begin(), end, arrival.first, {}, [&](Index slot) { return depth_of(slot); });
        out = std::move_backward(from, end, out);
        *--out = arrival.second;
        kept = from - sorted_.begin();
    }
    return sorted_;
}

std::size_t Renderables::count_behind(const Depth& depth) const {
    const auto after =
        std::ranges::upper_bound(sorted_, depth, {}, [&](Index slot) { return depth_of(slot); });
    return static_cast<std::size_t>(after - sorted_.begin());
}

std::size_t Renderables::bytes() const {
    return PicturedComponents::bytes() + bytes_of(looks_, crops_, owners_, places_, sorted_, unsorted_);
}

} // namespace molt::world
