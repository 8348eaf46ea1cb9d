#include "api/physics_joints.h"
#include "world/physics/bodies.h"
#include "world/physics/bodies3d.h"

namespace molt::api {
namespace {

bool is_3d(Handle<physics::Joint> shared) {
    return shared.index % 2 == 1;
}

Handle<physics::Joint> own_handle(Handle<physics::Joint> shared) {
    return {shared.index / 2, shared.generation};
}

physics::Dynamics* simulation_of(Engine& engine, Handle<physics::Joint> shared) {
    const world::Stage& stage = engine.stage();
    return (is_3d(shared) ? stage.physics->realm : stage.bodies->realm).started();
}

} // namespace

std::unique_ptr<physics::RigidBody> make_rigid(physics::Realm& realm, physics::Form form,
                                               const MakeupOptions& options, glm::dvec3 velocity,
                                               glm::dvec3 angular_velocity) {
    if (options.given_mass && options.density) fail(R"(a body takes a "mass" or a "density", but not both)");
    const physics::Makeup makeup{static_cast<const physics::Traits&>(options), options.given_mass,
                                 options.density.value_or(1)};
    auto rigid = std::make_unique<physics::RigidBody>(std::move(form), makeup);
    rigid->set_velocity(velocity, angular_velocity);
    change_makeup(*rigid, [&](physics::Makeup& to) {
        if (options.mask_names)
            to.traits.mask = realm.add_layers(items_of<std::string_view>(*options.mask_names));
        to.traits.layer = realm.add_layers({&options.layer_name, 1});
    });
    return rigid;
}

void change_makeup(physics::RigidBody& rigid, FunctionRef<void(physics::Makeup&)> change) {
    physics::Makeup makeup = rigid.makeup();
    change(makeup);
    rigid.set_makeup(makeup);
}

std::optional<std::vector<std::string_view>> mask_of(const physics::Realm& realm,
                                                     const physics::RigidBody& rigid) {
    const std::uint64_t mask = rigid.traits().mask;
    return mask == ~0ull ? std::nullopt : std::optional(realm.layer_names(mask));
}

Handle<physics::Joint> shared_handle(Handle<physics::Joint> own, bool in_3d) {
    return {own.index * 2 + (in_3d ? 1 : 0), own.generation};
}

physics::Joint* find_joint(Engine& engine, Handle<physics::Joint> shared) {
    const physics::Dynamics* dynamics = simulation_of(engine, shared);
    return dynamics ? dynamics->find(own_handle(shared)) : nullptr;
}

void dispose_joint(Engine& engine, Handle<physics::Joint> shared) {
    if (find_joint(engine, shared)) simulation_of(engine, shared)->remove(own_handle(shared));
}

std::optional<JointTarget> target_of(Ref<physics::Joint> joint) {
    if (joint->kind() != physics::JointKind::Drag) return std::nullopt;
    const glm::vec3 target = joint->anchors().second;
    return is_3d(joint.handle) ? JointTarget(target) : JointTarget(glm::vec2(target));
}

void set_target(Ref<physics::Joint> joint, const JointTarget& target) {
    const auto* flat = std::get_if<glm::vec2>(&target);
    if (is_3d(joint.handle) == (flat != nullptr))
        fail("the target of a joint in {}",
             flat ? "3D has an x, a y and a z" : "the plane has only an x and a y");
    joint->set_target(flat ? glm::vec3(*flat, 0) : std::get<glm::vec3>(target));
}

} // namespace molt::api
