#include "draw/three/shadow_fit.h"

namespace molt::three {
namespace {

/// In texels: room for the filter, and for moving by whole texels.
constexpr float margin = 4;
/// How many sizes the map can take between one and its double.
constexpr float steps_per_doubling = 2;

Box overlap(const Box& a, const Box& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

} // namespace

ShadowFit::ShadowFit(const View& view) : texels_(static_cast<float>(view.sun.shadow_size)) {
    const glm::vec3 z = view.sun.direction;
    const glm::vec3 x =
        glm::normalize(glm::cross(z, std::abs(z.y) < 0.999f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
    axes_ = Transform(glm::transpose(glm::mat3(x, glm::cross(x, z), z)));

    const Camera& camera = view.camera;
    for (const float depth : {camera.z_near, std::min(camera.z_far, view.sun.shadow_distance)})
        for (const glm::vec2 corner :
             {glm::vec2(-1, -1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(1, 1)})
            seen_.add(turned(axes_, moved(camera.place, {corner * camera.reach(depth), -depth})));
}

bool ShadowFit::settle() {
    Box shaded = casters_;
    shaded.max.z = std::numeric_limits<float>::max();
    wanted_ = overlap(overlap(seen_, receivers_), shaded);
    if (wanted_.empty()) return false;

    const float least = 2 * std::max(wanted_.half().x, wanted_.half().y) / (texels_ - 2 * margin);
    texel_ = std::exp2(std::ceil(std::log2(least) * steps_per_doubling) / steps_per_doubling);
    const glm::vec2 middle = glm::round(glm::vec2(wanted_.centre()) / texel_) * texel_;
    const float half = texel_ * texels_ / 2;
    // What lies beyond the last caster is tested as if it were at the far end.
    covered_ = {{middle - half, casters_.min.z - texel_},
                {middle + half, std::min(wanted_.max.z, casters_.max.z) + texel_}};
    return std::isnormal(texel_) && covered_.min.z < covered_.max.z;
}

glm::mat4 ShadowFit::world_to_clip() const {
    const glm::vec3 scale = glm::vec3(1, 1, 0.5f) / covered_.half();
    const glm::vec3 origin(glm::vec2(covered_.centre()), covered_.min.z);
    return {Transform(axes_[0] * scale, axes_[1] * scale, axes_[2] * scale, -origin * scale)};
}

} // namespace molt::three
