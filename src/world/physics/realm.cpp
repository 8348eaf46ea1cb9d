#include "world/physics/realm.h"

#include "world/stage.h"

#include <algorithm>

namespace molt::physics {
namespace {

constexpr float earth_gravity = 9.81f;
constexpr double min_scale = 0.001, max_scale = 10'000;

} // namespace

Realm::Realm(world::Stage& stage, float scale, glm::vec3 down, Dynamics::Listener listener)
    : stage_(stage), scale_(scale), down_(down), listener_(std::move(listener)) {}

Dynamics& Realm::dynamics() {
    if (!dynamics_) dynamics_ = std::make_unique<Dynamics>(scale_, stage_.log, listener_);
    return *dynamics_;
}

void Realm::step(double dt) {
    if (dynamics_) dynamics_->step(static_cast<float>(dt), gravity_of(stage_.scenes.current()));
}

void Realm::set_scale(float scale) {
    scale = checked("units", scale, min_scale, max_scale);
    if (dynamics_ && scale != scale_) fail("it must be set before the first Body is made, and is {}", scale_);
    scale_ = scale;
}

glm::vec3 Realm::gravity_of(world::SceneId scene) const {
    auto found = gravities_.find(scene);
    if (found == gravities_.end()) found = gravities_.find(world::no_scene);
    if (found == gravities_.end()) return down_ * (earth_gravity * scale_);
    return glm::clamp(found->second, -max_gravity * scale_, max_gravity * scale_); // the scale may be newer
}

glm::vec3 Realm::gravity() const {
    return gravity_of(stage_.scenes.owner());
}

void Realm::set_gravity(glm::vec3 gravity) {
    for (int axis = 0; axis < 3; ++axis)
        checked("gravity", gravity[axis], -max_gravity * scale_, max_gravity * scale_);
    const world::Scenes& scenes = stage_.scenes;
    forget(scenes.owner());
    gravities_[scenes.running() == world::no_scene ? world::no_scene : scenes.owner()] = gravity;
}

std::uint64_t Realm::add_layers(std::span<const std::string_view> names) {
    const std::size_t known = layers_.size();
    for (const std::string_view name : names) {
        if (std::ranges::count(layers_, name) > 0) continue;
        if (layers_.size() == max_layers) {
            layers_.resize(known);
            fail("there can be at most {} layers, so there is no room for \"{}\"", max_layers, name);
        }
        layers_.emplace_back(name);
    }
    return find_layers(names);
}

std::uint64_t Realm::find_layers(std::span<const std::string_view> names) const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i)
        if (std::ranges::count(names, layers_[i]) > 0) bits |= 1ull << i;
    return bits;
}

std::vector<std::string_view> Realm::layer_names(std::uint64_t bits) const {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < layers_.size(); ++i)
        if (bits >> i & 1) names.emplace_back(layers_[i]);
    return names;
}

} // namespace molt::physics
