#pragma once

#include "core/random.h"
#include "world/actors/renderables.h"
#include "world/actors/transforms.h"

#include <numbers>

namespace molt::world {

/// What each particle draws a number from, evenly.
struct Range {
    float least = 0, most = 0;
};

enum class ParticleSpace : std::uint8_t { World, Local };

/// All that a game says of its particles. Rates are for a second.
struct ParticleSettings {
    static constexpr int most_particles = 1'000'000;

    double rate = 0, duration = HUGE_VAL;
    int limit = 100'000;
    bool dispose_when_done = false;
    ParticleSpace space = ParticleSpace::World;

    // At birth.
    Range life{1, 1}, speed{50, 50}, size{8, 8}, rotation, spin;
    float direction = 0, spread = 2 * std::numbers::pi_v<float>;
    Vec2 area;
    float radius = 0;

    Vec2 gravity;
    float drag = 0;

    // Each of these is spread evenly from birth to death, and has at least one item.
    std::vector<float> size_over_life{1}, opacity_over_life{1};
    std::vector<Color> color_over_life{white};

    Color color;
    double opacity = 1, z_index = 0;
    gpu::Blend blend = gpu::Blend::Alpha;
    bool align = false, visible = true;
};

struct Particle {
    Vec2 position, velocity;
    float age = 0, life = 0;
    float size = 0, rotation = 0, spin = 0;
};

/// How a particle looks at one moment of its life.
struct ParticleShade {
    Color color;
    float scale = 1;
};

struct Emitter : Component {
    ParticleSettings settings;
    Pictures::Request picture;
    std::optional<Shape> shape; ///< Shown until there is a picture.
    bool emitting = true;
    double emitted_for = 0;
    double owed = 0;        ///< By the rate: less than one particle, between steps.
    std::int64_t burst = 0; ///< To come in its next step.
    Random random{0};       ///< Seeded when it joins its actor.

    /// Particles in the world's space are placed from here, so that floats are fine enough anywhere.
    Point anchor;
    std::vector<Particle> particles;   ///< The oldest first.
    std::vector<ParticleShade> shades; ///< Made from the settings for drawing. Clear it when they change.

    [[nodiscard]] bool done() const {
        return particles.empty() && burst == 0 && (!emitting || settings.rate == 0);
    }
};

class Emitters final : public PicturedComponents<Emitter> {
public:
    Emitters(Stage& owner, Pictures& all) : PicturedComponents(owner, all, "Particles", {"Transform"}) {}

    void show(Index index, Shape shape);
    /// Emits at once, from where its actor is. A loose one waits for its first step.
    void burst(Emitter& emitter, std::int64_t count) const;
    void step(double dt);

    void added(Index index) override;
    void gather(Painter& painter) override;
    void paint(Index index, Canvas& canvas, const View& view) override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    /// From its actor's space to that of its particles. It may move the anchor.
    [[nodiscard]] Pose birthplace(Emitter& emitter) const;
    void emit_steadily(Emitter& emitter, double dt) const;

    double dt_ = 0;
};

} // namespace molt::world
