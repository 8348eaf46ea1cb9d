#include "world/physics/jolt/jolt.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace molt::physics::jolt {
namespace {

/// How far resting bodies may sink into each other. Jolt's own 2 cm shows.
constexpr float slop = 0.005f;
/// Substeps are no longer than this allows, whatever the game's rate.
constexpr float least_rate = 60;
/// Room for `max_contacts`. Pages that are never used cost nothing.
constexpr JPH::uint scratch_bytes = 72u << 20;

/// Ends a substep's search for contacts once it has done far more than `max_contacts` needs. Shapes that all
/// overlap cost the square of their number, which can come to minutes.
struct Budget final : JPH::ObjectVsBroadPhaseLayerFilter, JPH::SimShapeFilter {
    /// In pairs of bounding boxes.
    static constexpr std::size_t shape_test = 32, most = 8 * max_contacts * shape_test;
    mutable std::size_t spent = 0;

    [[nodiscard]] bool exhausted() const { return spent > most; }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer, JPH::BroadPhaseLayer) const override {
        return !exhausted();
    }
    bool ShouldCollide(const JPH::Body&, const JPH::Shape*, const JPH::SubShapeID&, const JPH::Body&,
                       const JPH::Shape*, const JPH::SubShapeID&) const override {
        spent += shape_test;
        return !exhausted();
    }
};

/// Static bodies have one tree of the broad phase, and the rest another.
struct Trees final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(Context::moves(layer));
    }
};

struct Passing final : JPH::ObjectLayerFilter {
    Passing(const Context& in, const QueryFilter& with) : context(in), filter(with) {}
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return context.body_in(layer).passes(filter);
    }

    const Context& context;
    const QueryFilter& filter;
};

class Simulation final : public solver::Simulation, JPH::ObjectLayerPairFilter, JPH::ContactListener {
public:
    Simulation() {
        system_.Init(max_bodies, 1, 2 * max_contacts, max_contacts, trees_, budget_, *this);
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = slop;
        settings.mUseLargeIslandSplitter = false; // it is for threads
        system_.SetPhysicsSettings(settings);
        system_.SetContactListener(this);
        system_.SetSimShapeFilter(&budget_);
    }

    std::unique_ptr<solver::Body> add_body(RigidBody* owner, const solver::Solid& solid, const Traits& traits,
                                           const Pose& pose) override {
        return std::make_unique<Body>(context_, owner, static_cast<const Solid&>(solid), traits, pose);
    }

    std::unique_ptr<solver::Joint> add_joint(solver::Body& body, solver::Body* to, const JointFrame& frame,
                                             const JointTuning& tuning) override {
        return std::make_unique<Joint>(context_, static_cast<Body&>(body), static_cast<Body*>(to), frame,
                                       tuning);
    }

    void set_gravity(glm::vec3 gravity) override {
        if (system_.GetGravity() == to_jolt(gravity)) return;
        system_.SetGravity(to_jolt(gravity));
        each_body([](Body& body) { body.set_awake(true); });
    }

    Report step(float seconds) override {
        Report report;
        touches_.clear();
        const int count = std::max(1, static_cast<int>(std::ceil(seconds * least_rate - 0.01f)));
        context_.substep = seconds / static_cast<float>(count);
        each_body([&](Body& body) { body.begin_step(seconds); });
        for (Joint* joint : context_.joints) joint->begin_step(seconds);
        for (int i = 0; i < count; ++i) {
            each_body([](Body& body) { body.begin_substep(); });
            budget_.spent = 0;
            report.crowded |=
                system_.Update(context_.substep, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None;
            report.crowded |= budget_.exhausted();
            each_body([&](Body& body) { report.unstable |= !body.end_substep(); });
        }
        each_body([](Body& body) { body.end_step(); });
        report.touches = touches_;
        return report;
    }

    [[nodiscard]] RayHit cast_ray(glm::vec3 from, glm::vec3 by, const QueryFilter& filter) const override {
        const JPH::RRayCast ray(to_jolt(from), to_jolt(by));
        JPH::RayCastSettings settings;
        settings.mTreatConvexAsSolid = false;
        JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
        system_.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, {}, Passing(context_, filter));
        if (!nearest.HadHit()) return {};
        const JPH::RayCastResult& hit = nearest.mHit;
        const Body& body = body_of(hit.mBodyID);
        const JPH::Vec3 normal =
            body.native().GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
        return {body.owner(), normal.IsNaN() ? -glm::normalize(by) : to_glm(normal), hit.mFraction};
    }

    void find_at(glm::vec3 point, const QueryFilter& filter,
                 FunctionRef<void(RigidBody*)> found) const override {
        /// A mesh has no inside.
        struct Filled final : JPH::ShapeFilter {
            using ShapeFilter::ShouldCollide;
            bool ShouldCollide(const JPH::Shape* shape, const JPH::SubShapeID&) const override {
                return shape->GetType() != JPH::EShapeType::Mesh;
            }
        };
        JPH::AllHitCollisionCollector<JPH::CollidePointCollector> all;
        system_.GetNarrowPhaseQueryNoLock().CollidePoint(to_jolt(point), all, {}, Passing(context_, filter),
                                                         {}, Filled());
        for (const JPH::CollidePointResult& hit : all.mHits) found(body_of(hit.mBodyID).owner());
    }

private:
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        const bool meet = !budget_.exhausted() && context_.body_in(a).collides_with(context_.body_in(b));
        budget_.spent += meet ? Budget::shape_test : 1;
        return meet;
    }

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings&) override {
        const JPH::ContactPoints& points = manifold.mRelativeContactPointsOn1;
        JPH::Vec3 sum = JPH::Vec3::sZero();
        for (const JPH::Vec3 each : points) sum += each;
        const JPH::Vec3 point = manifold.mBaseOffset + sum / static_cast<float>(points.size());
        const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
        const float closing = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal);
        if (!std::isfinite(closing)) return;
        const float speed = std::max(closing, 0.f);
        touches_.push_back({context_.body_in(a.GetObjectLayer()).owner(),
                            context_.body_in(b.GetObjectLayer()).owner(), to_glm(point), to_glm(normal),
                            speed, manifold.mPenetrationDepth + speed * context_.substep > -slop});
    }

    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(a, b, manifold, settings);
    }

    [[nodiscard]] const Body& body_of(JPH::BodyID id) const {
        return context_.body_in(context_.control.GetObjectLayer(id));
    }

    void each_body(const auto& visit) {
        for (Body* body : context_.bodies)
            if (body) visit(*body);
    }

    Trees trees_;
    Budget budget_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImplWithMallocFallback scratch_{scratch_bytes};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    Context context_{system_, system_.GetBodyInterfaceNoLock()};
    std::vector<Touch> touches_;
};

/// Fills in Jolt's tables, which are the process's and never change again.
bool set_up() {
    if (!JPH::VerifyJoltVersionID()) return false;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    return true;
}

} // namespace

extern "C" [[gnu::visibility("default")]] const solver::Module* molt_physics_module_1() {
    static const solver::Module module{
        make_solid, []() -> std::unique_ptr<solver::Simulation> { return std::make_unique<Simulation>(); },
        set_up()};
    return &module;
}

} // namespace molt::physics::jolt
