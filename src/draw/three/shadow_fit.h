#pragma once

#include "draw/three/view.h"

namespace molt::three {

/// Chooses the part of the world that the sun's shadow map covers: only where something casts a shadow that
/// something in view could receive. It moves by whole texels and grows in steps, so edges don't crawl.
class ShadowFit {
public:
    ShadowFit() = default;
    explicit ShadowFit(const View& view);

    /// Into the sun's space, where its light goes along +z. The functions below take boxes in that space.
    [[nodiscard]] Sphere from_world(const Sphere& sphere) const {
        return {turned(axes_, sphere.centre), sphere.radius};
    }
    void add_caster(const Box& box) { casters_.add(box); }
    void add_receiver(const Box& box) { receivers_.add(box); }

    /// Comes after those, and before the rest. False if no shadow can be seen.
    [[nodiscard]] bool settle();

    [[nodiscard]] bool needs(const Box& caster) const {
        return caster.max.x >= wanted_.min.x && caster.min.x <= wanted_.max.x &&
               caster.max.y >= wanted_.min.y && caster.min.y <= wanted_.max.y &&
               caster.min.z <= wanted_.max.z;
    }
    [[nodiscard]] glm::mat4 world_to_clip() const;
    /// The side of a texel, in the world.
    [[nodiscard]] float texel() const { return texel_; }

private:
    Transform axes_{1};
    Box seen_, casters_, receivers_, wanted_, covered_;
    float texels_ = 1, texel_ = 1;
};

} // namespace molt::three
