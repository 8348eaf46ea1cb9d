#include "world/physics/jolt/jolt.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace molt::physics::jolt {
namespace {

using Result = JPH::ShapeSettings::ShapeResult;

/// Jolt rounds corners, which makes contacts cheaper. Its own 5 cm shows.
constexpr float rounding = 0.01f;

/// Leaves in `shape` only the hull's own corners, and its edges.
void keep_edges(Shape& shape, const JPH::ConvexHullShape& hull) {
    shape.points.clear();
    for (JPH::uint i = 0; i < hull.GetNumPoints(); ++i)
        shape.points.push_back(to_glm(hull.GetPoint(i) + hull.GetCenterOfMass()));
    std::vector<JPH::uint> corners(hull.GetNumPoints());
    for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
        const JPH::uint count = hull.GetFaceVertices(face, hull.GetNumPoints(), corners.data());
        for (JPH::uint i = 0; i < count; ++i)
            if (const JPH::uint from = corners[i], to = corners[(i + 1) % count]; from < to)
                shape.indices.insert(shape.indices.end(), {from, to});
    }
}

Result make_hull(Shape& shape) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding;
    for (const glm::vec3 point : shape.points) settings.mPoints.push_back(to_jolt(point));
    Result result = settings.Create();
    if (result.HasError() || !(result.Get()->GetVolume() > min_size * min_size * min_size / 8)) {
        result.SetError("its points must enclose some space");
        return result;
    }
    keep_edges(shape, static_cast<const JPH::ConvexHullShape&>(*result.Get()));
    return result;
}

Result make_mesh(const Shape& shape) {
    JPH::MeshShapeSettings settings;
    for (const glm::vec3 p : shape.points) settings.mTriangleVertices.emplace_back(p.x, p.y, p.z);
    for (std::size_t i = 0; i + 2 < shape.indices.size(); i += 3)
        settings.mIndexedTriangles.emplace_back(shape.indices[i], shape.indices[i + 1], shape.indices[i + 2]);
    settings.Sanitize();
    if (!settings.mIndexedTriangles.empty()) return settings.Create();
    Result result;
    result.SetError("its points are too close together");
    return result;
}

Result make_shape(Shape& shape) {
    const glm::vec3 half = shape.half;
    const auto rounded = [](float least) { return std::min(rounding, least / 4); };
    switch (shape.kind) {
    case Shape::Kind::Box:
        return JPH::BoxShapeSettings(to_jolt(half), rounded(to_jolt(half).ReduceMin())).Create();
    case Shape::Kind::Sphere: return JPH::SphereShapeSettings(half.x).Create();
    case Shape::Kind::Capsule: return JPH::CapsuleShapeSettings(half.y, half.x).Create();
    case Shape::Kind::Cylinder:
        return JPH::CylinderShapeSettings(half.y, half.x, rounded(std::min(half.x, half.y))).Create();
    case Shape::Kind::Hull: return make_hull(shape);
    case Shape::Kind::Mesh: break;
    }
    return make_mesh(shape);
}

void find_inertia(Solid& solid) {
    JPH::MassProperties mass = solid.shape->GetMassProperties();
    if (!(mass.mMass > 0)) return; // a mesh, which is never dynamic
    mass.ScaleToMass(1);
    JPH::Mat44 axes;
    JPH::Vec3 moments;
    if (!mass.DecomposePrincipalMomentsOfInertia(axes, moments) || moments.IsNaN()) return;
    // Rounding may leave a needle with none about its length.
    const float least = std::max(moments.ReduceMax() * 1e-6f, min_size * min_size / 16);
    solid.inertia = JPH::Vec3::sMax(moments, JPH::Vec3::sReplicate(least));
    solid.inertia_axes = axes.GetQuaternion().Normalized();
}

} // namespace

std::unique_ptr<solver::Solid> make_solid(std::span<Shape> shapes, const FlatMass* flat,
                                          std::string& problem) {
    const auto failed = [&](const Result& result) {
        if (result.HasError()) problem = result.GetError();
        return result.HasError();
    };
    JPH::StaticCompoundShapeSettings compound; // of one shape, it makes just that
    for (Shape& shape : shapes) {
        const Result part = make_shape(shape);
        if (failed(part)) return nullptr;
        compound.AddShape(to_jolt(shape.pose.position), to_jolt(shape.pose.rotation), part.Get());
    }
    const Result whole = compound.Create();
    if (failed(whole)) return nullptr;

    auto solid = std::make_unique<Solid>();
    solid->shape = whole.Get();
    solid->seamed = shapes.size() > 1 || shapes.front().kind == Shape::Kind::Mesh;
    if (!flat) {
        find_inertia(*solid);
        return solid;
    }
    const JPH::Vec3 offset = to_jolt(glm::vec3(flat->centre, 0)) - solid->shape->GetCenterOfMass();
    if (offset != JPH::Vec3::sZero())
        solid->shape = JPH::OffsetCenterOfMassShapeSettings(offset, solid->shape).Create().Get();
    solid->inertia = JPH::Vec3::sReplicate(flat->inertia);
    solid->flat = true;
    return solid;
}

} // namespace molt::physics::jolt
