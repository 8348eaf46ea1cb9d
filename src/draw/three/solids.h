#pragma once

// The built-in shapes. Each is centred on the origin, and a round one stands on the y axis with `segments`
// sides, of which there are at least three.

#include "core/math.h"
#include "media/model.h"

namespace molt::three {

[[nodiscard]] Model::Mesh box_mesh(glm::vec3 size);
/// Faces up. An image on it has its top towards -z.
[[nodiscard]] Model::Mesh plane_mesh(glm::vec2 size);
[[nodiscard]] Model::Mesh cylinder_mesh(float radius, float height, int segments);
[[nodiscard]] Model::Mesh cone_mesh(float radius, float height, int segments);
/// `height` is from tip to tip. With twice the radius or less, this is a sphere.
[[nodiscard]] Model::Mesh capsule_mesh(float radius, float height, int segments);
/// `radius` is to the middle of the tube.
[[nodiscard]] Model::Mesh torus_mesh(float radius, float tube_radius, int segments);

} // namespace molt::three
