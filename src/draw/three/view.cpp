#include "draw/three/view.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace molt::three {

glm::mat4 Camera::world_to_clip() const {
    const glm::vec2 half = reach(z_near);
    const glm::mat4 lens = orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, z_near, z_far)
                                        : glm::frustum(-half.x, half.x, -half.y, half.y, z_near, z_far);
    return lens * glm::inverse(glm::mat4(place));
}

glm::vec3 Camera::project(glm::vec3 point) const {
    const glm::vec3 seen = (point - place[3]) * glm::mat3(place);
    // Level with the camera there is no answer, and behind it the nearest edge is the useful one.
    const glm::vec2 across = glm::vec2(seen) / reach(std::max(std::abs(seen.z), 1e-6f));
    return {area.x + (1 + across.x) / 2 * area.width, area.y + (1 - across.y) / 2 * area.height, -seen.z};
}

glm::vec3 Camera::unproject(Vec2 at, float depth) const {
    const glm::vec2 across((at.x - area.x) / area.width * 2 - 1, 1 - (at.y - area.y) / area.height * 2);
    return moved(place, {across * reach(depth), -depth});
}

Frustum::Frustum(const Camera& camera, const glm::mat4& to_clip) {
    const glm::mat4 rows = glm::transpose(to_clip);
    const glm::vec3 back = camera.place[2];
    const float eye = glm::dot(back, camera.place[3]);
    planes_ = {rows[3] + rows[0],
               rows[3] - rows[0],
               rows[3] + rows[1],
               rows[3] - rows[1],
               glm::vec4(-back, eye - camera.z_near),
               glm::vec4(back, camera.z_far - eye)};
    for (glm::vec4& plane : planes_) plane /= glm::length(glm::vec3(plane));
}

} // namespace molt::three
