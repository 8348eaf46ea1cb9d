#include "draw/three/scene.h"

#include "draw/passes/passes.h"

#include <cstring>

namespace molt::three {
namespace {

/// Beyond this a float's square overflows.
constexpr float max_extent = 1e18f;
constexpr std::size_t least_slots = 64;
constexpr std::uint32_t instance_size = sizeof(Instance);

} // namespace

void Scene::begin(const View& view, const glm::mat4& to_clip) {
    view_ = view;
    to_clip_ = to_clip;
    const glm::mat4 rows = glm::transpose(to_clip);
    const auto unit = [](glm::vec4 plane) { return plane / glm::length(glm::vec3(plane)); };
    sides_ = glm::transpose(glm::mat4(unit(rows[3] + rows[0]), unit(rows[3] - rows[0]),
                                      unit(rows[3] + rows[1]), unit(rows[3] - rows[1])));
    shadows_ = view.sun.shadows && view.sun.intensity > 0;
    fit_ = ShadowFit(view);
    counts_ = {};
    instances_.clear();
    entries_.clear();
    blended_.clear();
    batches_.clear();
    slots_.assign(least_slots, 0);
    poses_.clear();
    lamps_.clear();
    draws_.clear();
    shadow_draws_.clear();
}

inline float Scene::depth_of(glm::vec3 point) const {
    return glm::dot(view_.camera.place[2], view_.camera.place[3] - point);
}

inline bool Scene::sees(const Sphere& sphere) const {
    const auto& [at, radius] = sphere;
    const glm::vec4 inside = sides_[0] * at.x + sides_[1] * at.y + sides_[2] * at.z + sides_[3];
    const float depth = depth_of(at);
    return std::min(std::min(inside.x, inside.y), std::min(inside.z, inside.w)) >= -radius &&
           depth + radius >= view_.camera.z_near && depth - radius <= view_.camera.z_far;
}

std::uint32_t& Scene::slot_of(const Kind& kind) {
    const std::uint64_t mixed =
        std::hash<const void*>()(kind.geometry) * 31 + std::hash<const void*>()(kind.surface) + kind.layer;
    for (std::uint64_t at = mixed * 0x9e3779b97f4a7c15 >> 32;; ++at) {
        std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
        if (slot == 0 || batches_[slot - 1].kind == kind) return slot;
    }
}

std::uint32_t Scene::batch_of(const Kind& kind) {
    if (batches_.size() * 2 >= slots_.size()) {
        slots_.assign(slots_.size() * 2, 0);
        for (std::uint32_t i = 0; i < batches_.size(); ++i) slot_of(batches_[i].kind) = i + 1;
    }
    std::uint32_t& slot = slot_of(kind);
    if (slot == 0) {
        batches_.push_back({kind});
        slot = static_cast<std::uint32_t>(batches_.size());
    }
    return slot - 1;
}

Instance* Scene::keep(const Thing& thing, const Transform& world, const Box& box, bool posed, bool mirrored) {
    const Sphere sphere = box.sphere_after(world), under_sun = fit_.from_world(sphere);
    const glm::vec3 size = glm::abs(sphere.centre);
    const bool real = sphere.radius > 0 && sphere.radius + size.x + size.y + size.z < max_extent;
    const bool seen = real && sees(sphere), casts = real && shadows_ && thing.casts_shadow;
    ++(seen ? counts_.drawn : counts_.culled);
    if (!seen && !casts) return nullptr;
    if (casts) fit_.add_caster(under_sun);
    if (seen && !thing.surface.unlit) fit_.add_receiver(under_sun);

    const bool blended = thing.tint.a < 1 || thing.surface.alpha_mode == Model::AlphaMode::Blend;
    if (seen && blended)
        blended_.push_back(
            {thing.layer, -depth_of(sphere.centre), static_cast<std::uint32_t>(instances_.size())});
    const Use use = seen && !blended ? (casts ? SeenAndCast : Seen) : (casts ? Cast : Unused);
    const Kind kind{&thing.geometry, &thing.surface, thing.layer, posed, mirrored, blended};
    if (last_batch_ >= batches_.size() || batches_[last_batch_].kind != kind) last_batch_ = batch_of(kind);
    entries_.push_back({under_sun, last_batch_, use});
    Instance& instance = instances_.emplace_back();
    instance.world = world;
    instance.tint = thing.tint;
    return &instance;
}

void Scene::add(const Thing& thing) {
    keep(thing, thing.world, thing.geometry.box, false, mirrors(thing.world));
}

void Scene::add(const Thing& thing, const Pose& pose) {
    const bool skinned = !pose.joints.empty();
    const Box box = thing.geometry.posed_box(pose);
    Instance* instance = keep(thing, skinned ? Transform(1) : thing.world, box, true,
                              mirrors(skinned ? pose.joints[0] : thing.world));
    if (!instance) return;
    instance->pose = static_cast<std::uint32_t>(poses_.size());
    poses_.emplace_back(0, skinned, 0, 0);
    for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
        if (pose.morph_weights[i] == 0) continue;
        poses_.emplace_back(i + (thing.geometry.has_joints() ? 1 : 0), pose.morph_weights[i], 0, 0);
        ++poses_[instance->pose].x;
    }
    for (const Transform& joint : pose.joints) {
        const glm::mat3x4 rows = glm::transpose(joint);
        poses_.insert(poses_.end(), {rows[0], rows[1], rows[2]});
    }
}

void Scene::add(const PointLight& light, glm::vec3 position) {
    const float distance = glm::distance(position, view_.camera.place[3]) - light.range;
    if (light.intensity > 0 && distance < max_extent && sees({position, light.range}))
        lamps_.push_back({position, light.range, glm::vec3(linear(light.color)) * light.intensity, distance});
}

std::uint32_t Scene::settle_uses() {
    const bool shadows = shadows_ && fit_.settle();
    for (Entry& entry : entries_) {
        if ((entry.use == SeenAndCast || entry.use == Cast) && !(shadows && fit_.needs(entry.under_sun)))
            entry.use = entry.use == Cast ? Unused : Seen;
        ++batches_[entry.batch].counts[entry.use];
    }
    std::uint32_t total = 0;
    for (Batch& batch : batches_)
        for (const Use use : {Seen, SeenAndCast, Cast})
            batch.next[use] = std::exchange(total, total + batch.counts[use]);
    return total;
}

void Scene::finish(Passes& passes) {
    if (lamps_.size() > max_lamps) {
        std::ranges::partial_sort(lamps_, lamps_.begin() + max_lamps, {}, &Lamp::distance);
        lamps_.resize(max_lamps);
    }
    if (!poses_.empty()) {
        const Passes::Streamed room = passes.stream(poses_.size() * sizeof(glm::vec4));
        std::memcpy(room.bytes.data(), poses_.data(), room.bytes.size());
        streamed_poses_ = room.range;
    }

    std::uint32_t end = settle_uses();
    const Passes::Streamed room = passes.stream((end + blended_.size()) * instance_size);
    const auto range = [&](std::uint32_t first, std::uint32_t count) {
        return BufferRange{nullptr, room.range.offset + first * instance_size, count * instance_size};
    };
    const auto put = [&](std::size_t place, std::size_t index) {
        std::memcpy(&room.bytes[place * instance_size], &instances_[index], instance_size);
    };

    for (const auto& [kind, counts, first] : batches_) {
        if (const std::uint32_t seen = counts[Seen] + counts[SeenAndCast])
            draws_.push_back({kind, range(first[Seen], seen)});
        if (const std::uint32_t cast = counts[SeenAndCast] + counts[Cast]) {
            shadow_draws_.push_back({kind, range(first[SeenAndCast], cast)});
            counts_.casters += static_cast<int>(cast);
        }
    }
    for (std::size_t i = 0; i < entries_.size(); ++i)
        if (const Entry& entry = entries_[i]; entry.use != Unused)
            put(batches_[entry.batch].next[entry.use]++, i);

    std::ranges::sort(blended_, {},
                      [](const Blended& b) { return std::tuple(b.layer, b.nearness, b.index); });
    for (const Blended& each : blended_) {
        const Kind& kind = batches_[entries_[each.index].batch].kind;
        if (draws_.empty() || draws_.back().kind != kind) draws_.push_back({kind, range(end, 0)});
        draws_.back().instances.size += instance_size;
        put(end++, each.index);
    }
    std::ranges::sort(draws_, {}, [](const Draw& d) { return std::pair(d.kind.layer, d.instances.offset); });
}

std::span<const Scene::Draw> Scene::draws(std::uint32_t layer) const {
    return std::ranges::equal_range(draws_, layer, {}, [](const Draw& draw) { return draw.kind.layer; });
}

} // namespace molt::three
