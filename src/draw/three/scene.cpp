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
    frustum_ = Frustum(view.camera, to_clip);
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

[[gnu::always_inline]] inline Instance& Scene::keep(const Thing& thing, const Transform& world,
                                                    const Box& box, bool posed, bool mirrored) {
    const bool blended = thing.tint.a < 1 || thing.surface.alpha_mode == Model::AlphaMode::Blend;
    const Kind kind{&thing.geometry, &thing.surface, thing.layer, posed, mirrored, blended};
    if (last_batch_ >= batches_.size() || batches_[last_batch_].kind != kind) last_batch_ = batch_of(kind);

    // Field by field, since copying a struct that has just been written stalls the processor.
    Entry& entry = entries_.emplace_back();
    entry.box = box;
    entry.batch = last_batch_;
    entry.use = shadows_ && thing.casts_shadow ? Cast : Unused;
    Instance& instance = instances_.emplace_back();
    instance.world = world;
    instance.tint = thing.tint;
    return instance;
}

void Scene::add(const Thing& thing) {
    keep(thing, thing.world, thing.geometry.box, false, mirrors(thing.world));
}

void Scene::add(const Thing& thing, const Pose& pose) {
    const bool skinned = !pose.joints.empty();
    const std::size_t head = poses_.size();
    keep(thing, skinned ? Transform(1) : thing.world, thing.geometry.posed_box(pose), true,
         mirrors(skinned ? pose.joints[0] : thing.world))
        .pose = static_cast<std::uint32_t>(head);
    poses_.emplace_back(0, skinned, 0, 0);
    for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
        if (pose.morph_weights[i] == 0) continue;
        poses_.emplace_back(i + (thing.geometry.has_joints() ? 1 : 0), pose.morph_weights[i], 0, 0);
        ++poses_[head].x;
    }
    for (const Transform& joint : pose.joints) {
        const glm::mat3x4 rows = glm::transpose(joint);
        poses_.insert(poses_.end(), {rows[0], rows[1], rows[2]});
    }
}

void Scene::add(const PointLight& light, glm::vec3 position) {
    const float distance = glm::distance(position, view_.camera.place[3]) - light.range;
    if (light.intensity > 0 && distance < max_extent && frustum_.overlap({position, light.range}) >= 0)
        lamps_.push_back({position, light.range, glm::vec3(linear(light.color)) * light.intensity, distance});
}

[[gnu::flatten]] void Scene::cull() {
    // A few at a time, with each number of theirs side by side, so that the compiler can work on them at
    // once.
    constexpr std::size_t width = 8;
    using Lanes = std::array<float, width>;
    using Lanes3 = std::array<Lanes, 3>;
    std::array<Lanes3, 4> world{};
    Lanes3 min{}, max{}, under_sun{};
    Lanes radius{}, overlap{}, extent{};
    const auto put = [](Lanes3& to, std::size_t i, glm::vec3 v) {
        to[0][i] = v.x;
        to[1][i] = v.y;
        to[2][i] = v.z;
    };
    const auto get = [](const Lanes3& from, std::size_t i) {
        return glm::vec3(from[0][i], from[1][i], from[2][i]);
    };
    ShadowFit fit = fit_; // a copy can stay in registers
    const Frustum frustum = frustum_;

    for (std::size_t first = 0; first < entries_.size(); first += width) {
        const std::span entries =
            std::span(entries_).subspan(first, std::min(width, entries_.size() - first));
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Transform& given = instances_[first + i].world;
            put(world[0], i, given[0]);
            put(world[1], i, given[1]);
            put(world[2], i, given[2]);
            put(world[3], i, given[3]);
            put(min, i, entries[i].box.min);
            put(max, i, entries[i].box.max);
        }
        for (std::size_t i = 0; i < width; ++i) {
            const Sphere sphere = Box{get(min, i), get(max, i)}.sphere_after(
                {get(world[0], i), get(world[1], i), get(world[2], i), get(world[3], i)});
            radius[i] = sphere.radius;
            extent[i] = sphere.radius + std::abs(sphere.centre.x) + std::abs(sphere.centre.y) +
                        std::abs(sphere.centre.z);
            overlap[i] = frustum.overlap(sphere);
            put(under_sun, i, fit.from_world(sphere).centre);
        }
        for (std::size_t i = 0; i < entries.size(); ++i) {
            Entry& entry = entries[i];
            const Kind& kind = batches_[entry.batch].kind;
            const bool real = radius[i] > 0 && extent[i] < max_extent;
            const bool seen = real && overlap[i] >= 0, casts = real && entry.use == Cast;
            if (seen && kind.blended) {
                const glm::vec3 centre = moved(instances_[first + i].world, entry.box.centre());
                blended_.push_back({kind.layer, glm::dot(view_.camera.place[2], centre),
                                    static_cast<std::uint32_t>(first + i)});
            }
            entry.box = {get(under_sun, i) - radius[i], get(under_sun, i) + radius[i]};
            if (casts) fit.add_caster(entry.box);
            if (seen && !kind.surface->unlit) fit.add_receiver(entry.box);
            entry.use = seen && !kind.blended ? (casts ? SeenAndCast : Seen) : (casts ? Cast : Unused);
            counts_.drawn += seen ? 1 : 0;
        }
    }
    fit_ = fit;
    counts_.culled = static_cast<int>(entries_.size()) - counts_.drawn;
}

std::uint32_t Scene::settle_uses() {
    const bool shadows = shadows_ && fit_.settle();
    for (Entry& entry : entries_) {
        if ((entry.use == SeenAndCast || entry.use == Cast) && !(shadows && fit_.needs(entry.box)))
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

    cull();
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
