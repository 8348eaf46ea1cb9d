#include "rgss/effects/geometry.h"

#include "rgss/bitmap/bitmap.h"
#include "rgss/effects/mesh.h"
#include "rgss/effects/shading.h"
#include "rgss/scene/painter.h"

namespace molt::rgss {

void Geometry::copy(const Geometry& other) {
    memory_.check(runtime(), other.vertices_.size() * sizeof(Vertex));
    start_as(other);
    bitmap = other.bitmap;
    blend_type = other.blend_type;
    vertices_ = std::vector(other.vertices_);
    memory_.resize(runtime(), vertices_.size() * sizeof(Vertex));
}

void Geometry::set_capacity(int capacity) {
    if (capacity < 0 || capacity > max_capacity)
        fail("a geometry's capacity must be from 0 to {} triangles, not {}", max_capacity, capacity);
    const std::size_t count = static_cast<std::size_t>(capacity) * 3;
    memory_.resize(runtime(), count * sizeof(Vertex));
    vertices_.resize(count);
    if (count < vertices_.capacity() / 4) vertices_.shrink_to_fit();
}

Vertex& Geometry::vertex(int triangle, int point) {
    if (triangle < 0 || triangle >= capacity())
        fail("there is no triangle {}, since the geometry's capacity is {}", triangle, capacity());
    if (point < 0 || point > 2) fail("a triangle's points are 0, 1 and 2, not {}", point);
    return vertices_[static_cast<std::size_t>(triangle) * 3 + static_cast<std::size_t>(point)];
}

void Geometry::draw(Painter& painter, int) {
    if (vertices_.empty()) return;
    const Mesh mesh{vertices_, painter.placement()};
    const gpu::Blend blend = blend_type < 0 ? gpu::Blend::Replace : gpu_blend(blend_of(blend_type));
    if (effect) {
        shade_mesh(painter, *effect, bitmap, mesh, blend);
        return;
    }
    (void)painter.passes();
    auto& meshes = runtime().part<Meshes>();
    meshes.paint(mesh, meshes.texture(bitmap.get()), blend_state(blend));
}

void Geometry::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(bitmap.get());
}

void Geometry::release() {
    bitmap.reset();
    vertices_ = std::vector<Vertex>();
    memory_.release();
    Node::release();
}

} // namespace molt::rgss
