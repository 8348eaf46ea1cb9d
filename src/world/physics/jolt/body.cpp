#include "world/physics/jolt/jolt.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>

namespace molt::physics::jolt {
namespace {

/// A kinematic body that is moved further than this in one step jumps.
constexpr float longest_travel = 2;
/// For each kilogram. It is more than the top speed needs, and its square is still finite.
constexpr double strongest = 1e9;

JPH::Vec3 limited(glm::dvec3 v, double most) {
    const double size = glm::length(v);
    return to_jolt(glm::vec3(size > most ? v * (most / size) : v));
}

JPH::EMotionType motion_type(BodyKind kind) {
    using enum JPH::EMotionType;
    return kind == BodyKind::Dynamic ? Dynamic : kind == BodyKind::Static ? Static : Kinematic;
}

} // namespace

Body::Body(Context& context, RigidBody* owner, const Solid& solid, const Traits& traits, const Pose& pose)
    : context_(context), owner_(owner), solid_(solid), traits_(traits), last_sound_pose_(pose) {
    if (context.free_slots.empty()) {
        context.free_slots.push_back(context.bodies.size());
        context.bodies.emplace_back();
    }
    slot_ = context.free_slots.back();
    context.free_slots.pop_back();
    context.bodies[slot_] = this;

    JPH::BodyCreationSettings settings(solid.shape, to_jolt(pose.position), to_jolt(pose.rotation),
                                       motion_type(traits.kind), object_layer());
    settings.mAllowDynamicOrKinematic = true;
    settings.mMaxLinearVelocity = max_speed;
    settings.mMaxAngularVelocity = max_spin;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()}; // until `apply_mass`
    body_ = context.control.CreateBody(settings);
    set_traits(traits);
}

Body::~Body() {
    set_present(false);
    context_.control.DestroyBody(body_->GetID());
    context_.bodies[slot_] = nullptr;
    context_.free_slots.push_back(slot_);
}

JPH::ObjectLayer Body::object_layer() const {
    static_assert(2 * max_bodies < JPH::cObjectLayerInvalid);
    return static_cast<JPH::ObjectLayer>(2 * slot_ + (traits_.kind != BodyKind::Static));
}

void Body::set_solid(const solver::Solid& solid) {
    wake_neighbours();
    const JPH::Vec3 old_centre = solid_.shape->GetCenterOfMass();
    solid_ = static_cast<const Solid&>(solid);
    context_.control.SetShape(body_->GetID(), solid_.shape, false, JPH::EActivation::Activate);
    for (const Joint* joint : joints)
        joint->native().NotifyShapeChanged(body_->GetID(), solid_.shape->GetCenterOfMass() - old_centre);
    set_traits(traits_);
}

void Body::set_traits(const Traits& traits) {
    if (traits.kind != traits_.kind) arrive();
    traits_ = traits;
    const JPH::BodyID id = body_->GetID();
    JPH::BodyInterface& control = context_.control;
    control.SetMotionType(id, motion_type(traits.kind), JPH::EActivation::Activate);
    if (body_->GetObjectLayer() != object_layer()) {
        control.SetObjectLayer(id, object_layer());
        count_insertion();
    }
    control.SetMotionQuality(id,
                             traits.bullet ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete);
    body_->SetIsSensor(traits.sensor);
    body_->SetFriction(traits.friction);
    body_->SetRestitution(traits.bounce);
    body_->SetAllowSleeping(traits.can_sleep);
    body_->SetEnhancedInternalEdgeRemoval(solid_.seamed && traits.kind != BodyKind::Dynamic);
    JPH::MotionProperties& motion = *body_->GetMotionPropertiesUnchecked();
    motion.SetLinearDamping(traits.damping);
    motion.SetAngularDamping(traits.angular_damping);
    motion.SetGravityFactor(traits.gravity_scale);
    apply_mass();
    for (Joint* joint : joints) joint->refresh();
    wake_neighbours();
}

void Body::apply_mass() {
    using enum JPH::EAllowedDOFs;
    JPH::EAllowedDOFs freedom = solid_.flat ? Plane2D : All;
    const bool locked = traits_.fixed_rotation && traits_.kind == BodyKind::Dynamic;
    if (locked) freedom &= TranslationX | TranslationY | TranslationZ;
    JPH::MotionProperties& motion = *body_->GetMotionPropertiesUnchecked();
    // Given a small inertia here, Jolt would use that of a ball 2 m across.
    motion.SetMassProperties(freedom, {traits_.mass, JPH::Mat44::sIdentity()});
    if (locked)
        motion.SetAngularVelocity(JPH::Vec3::sZero());
    else
        motion.SetInverseInertia((solid_.inertia * traits_.mass).Reciprocal(), solid_.inertia_axes);
}

void Body::set_present(bool present) {
    if (present == this->present()) return;
    if (present) {
        context_.control.AddBody(body_->GetID(), JPH::EActivation::Activate);
        count_insertion();
        if (!body_->IsDynamic()) wake_neighbours();
    } else {
        arrive();
        if (!(keeps_neighbours_awake_ && body_->IsDynamic() && awake())) wake_neighbours();
        keeps_neighbours_awake_ = false;
        const Velocity kept = velocity();
        context_.control.RemoveBody(body_->GetID());
        set_velocity(kept);
        force_ = torque_ = {};
    }
    for (Joint* joint : joints) joint->refresh();
}

void Body::count_insertion() {
    // Each deepens the tree and may take a node that only a rebuild gives back. Jolt aborts without nodes.
    if (++context_.insertions < 1024) return;
    context_.insertions = 0;
    context_.system.OptimizeBroadPhase();
}

void Body::wake_neighbours() {
    if (!present()) return;
    JPH::AABox box = body_->GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.05f));
    context_.control.ActivateBodiesInAABox(box, {}, {});
}

Pose Body::pose() const {
    return destination_.value_or(Pose{to_glm(body_->GetPosition()), to_glm(body_->GetRotation())});
}

void Body::move_to(const Pose& pose, bool jump) {
    destination_.reset();
    if (!jump && present() && body_->IsKinematic() &&
        glm::distance(pose.position, this->pose().position) <= longest_travel) {
        destination_ = pose;
        set_awake(true);
        return;
    }
    wake_neighbours();
    place(pose);
    wake_neighbours();
    for (Joint* joint : joints) joint->refresh();
}

void Body::place(const Pose& pose) {
    context_.control.SetPositionAndRotation(body_->GetID(), to_jolt(pose.position), to_jolt(pose.rotation),
                                            JPH::EActivation::Activate);
    last_sound_pose_ = pose;
}

void Body::arrive() {
    if (destination_) place(*destination_);
    destination_.reset();
}

Velocity Body::velocity() const {
    return {to_glm(body_->GetLinearVelocity()), to_glm(body_->GetAngularVelocity())};
}

void Body::set_velocity(const Velocity& velocity) {
    if (body_->IsStatic()) return;
    body_->SetLinearVelocityClamped(limited(velocity.linear, max_speed));
    body_->SetAngularVelocityClamped(limited(velocity.angular, max_spin));
    if (!velocity.still()) set_awake(true);
}

void Body::push(glm::dvec3 force, glm::dvec3 torque) {
    if (!present() || !body_->IsDynamic()) return;
    force_ += force;
    torque_ += torque;
    if (force != glm::dvec3(0) || torque != glm::dvec3(0)) set_awake(true);
}

void Body::kick(glm::dvec3 impulse, glm::dvec3 angular_impulse) {
    if (!body_->IsDynamic()) return;
    body_->AddImpulse(limited(impulse, strongest * mass()));
    body_->AddAngularImpulse(limited(angular_impulse, strongest * mass()));
    if (impulse != glm::dvec3(0) || angular_impulse != glm::dvec3(0)) set_awake(true);
}

void Body::set_awake(bool awake) {
    if (!present() || body_->IsStatic()) return;
    if (awake)
        context_.control.ActivateBody(body_->GetID());
    else
        context_.control.DeactivateBody(body_->GetID());
}

void Body::begin_step(float seconds) {
    if (!body_->IsKinematic()) return;
    own_velocity_ = velocity();
    if (destination_) {
        body_->MoveKinematic(to_jolt(destination_->position), to_jolt(destination_->rotation), seconds);
        set_awake(true);
    }
    set_velocity(velocity()); // which keeps a slow one from falling asleep
}

void Body::begin_substep() {
    keeps_neighbours_awake_ = body_->IsDynamic() && awake();
    if (!keeps_neighbours_awake_) return;
    body_->AddForce(limited(force_, strongest * mass()));
    body_->AddTorque(limited(torque_, strongest * mass()));
}

bool Body::end_substep() {
    keeps_neighbours_awake_ &= awake();
    if (body_->IsStatic() || !present()) return true;
    const Pose now{to_glm(body_->GetPosition()), to_glm(body_->GetRotation())};
    const float size = body_->GetLinearVelocity().LengthSq() + body_->GetAngularVelocity().LengthSq() +
                       glm::dot(now.position, now.position) + glm::dot(now.rotation, now.rotation);
    const bool sound = std::isfinite(size);
    if (sound && to_jolt(now.position).Abs().ReduceMax() <= max_reach) {
        last_sound_pose_ = now;
        return true;
    }
    body_->ResetMotion();
    place(last_sound_pose_);
    context_.control.InvalidateContactCache(body_->GetID());
    for (const Joint* joint : joints) joint->native().ResetWarmStart();
    if (sound) set_awake(false); // at the world's edge
    return sound;
}

void Body::end_step() {
    force_ = torque_ = {};
    if (!destination_) return;
    arrive();
    set_velocity(own_velocity_);
}

bool Body::collides_with(const Body& other) const {
    if (!(traits_.layer & other.traits_.mask) || !(other.traits_.layer & traits_.mask)) return false;
    if (&other == this) return false;
    const bool fewer = joints.size() <= other.joints.size();
    return std::ranges::none_of(fewer ? joints : other.joints,
                                [&](const Joint* joint) { return joint->separates(fewer ? other : *this); });
}

bool Body::passes(const QueryFilter& filter) const {
    return (traits_.layer & filter.mask) && (filter.sensors || !traits_.sensor) && owner_ != filter.ignore;
}

} // namespace molt::physics::jolt
