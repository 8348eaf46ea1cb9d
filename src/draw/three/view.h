#pragma once

// Where a scene is seen from, and in what light.

#include "core/color.h"
#include "core/geometry.h"
#include "draw/three/bounds.h"

#include <optional>

namespace molt::three {

struct Camera {
    Transform place{1}; ///< It looks along its -z. Its axes have length 1.
    bool orthographic = false;
    /// Half the height that it sees: at a distance of 1, or if orthographic at any.
    float half_height = 1;
    float z_near = 0.1f, z_far = 1000;
    Rect area; ///< What its picture is stretched over, in the units of 2D drawing.

    /// Half the width and the height that it sees at that depth.
    [[nodiscard]] glm::vec2 reach(float depth) const {
        return glm::vec2(area.width / area.height, 1) * half_height * (orthographic ? 1 : depth);
    }
    [[nodiscard]] glm::mat4 world_to_clip() const;
    /// In the area's units, then the depth: how far in front of the camera it is.
    [[nodiscard]] glm::vec3 project(glm::vec3 point) const;
    /// The reverse of `project`.
    [[nodiscard]] glm::vec3 unproject(Vec2 at, float depth) const;
};

/// The six planes round what a camera sees.
class Frustum {
public:
    Frustum() = default;
    /// `to_clip` may be for just a part of the camera's picture.
    Frustum(const Camera& camera, const glm::mat4& to_clip);

    /// Below 0 if the sphere is out of view.
    [[nodiscard]] float overlap(const Sphere& sphere) const {
        const auto inside = [&](std::size_t i) {
            return glm::dot(glm::vec3(planes_[i]), sphere.centre) + planes_[i].w;
        };
        const auto pair = [&](std::size_t i) { return glm::min(inside(i), inside(i + 1)); };
        return glm::min(pair(0), glm::min(pair(2), pair(4))) + sphere.radius;
    }

private:
    std::array<glm::vec4, 6> planes_{};
};

struct Sun {
    glm::vec3 direction{-0.5f, -1, -0.6f}; ///< The way that its light goes.
    Color color = white;
    float intensity = 1;
    bool shadows = true;
    float shadow_distance = 50;
    int shadow_size = 1024;
};

struct Ambient {
    Color sky = Color::rgb(0xb0b8c8), ground = Color::rgb(0x686058);
    float intensity = 1;
};

struct PointLight {
    Color color = white;
    float intensity = 1, range = 10;
};

enum class ToneMapping : std::uint8_t { Neutral, Aces, None };

struct View {
    Camera camera;
    Sun sun; ///< Its direction has length 1.
    Ambient ambient;
    Color background = transparent;
    float exposure = 1;
    ToneMapping tone_mapping = ToneMapping::Neutral;
    int samples = 4;
};

} // namespace molt::three
