#pragma once

#include "world/sprites/particles.h"

namespace molt::world {

/// The settings' curves, sampled evenly from birth to death.
[[nodiscard]] std::vector<ParticleShade> shades_of(const ParticleSettings& settings);

// These make a quad for each particle in sight, as it was `ago` seconds before the end of the latest step.
// The canvas must be in the particles' space, and the emitter must have its shades.
void draw_particles(Canvas& canvas, const Emitter& emitter, float ago, Shape shape);
void draw_particles(Canvas& canvas, const Emitter& emitter, float ago, const Images& images,
                    const Image& image);

} // namespace molt::world
