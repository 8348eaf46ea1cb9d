#include "world/sprites/particles.h"

#include "core/memory.h"
#include "draw/canvas.h"
#include "world/actors/painter.h"
#include "world/sprites/particle_drawing.h"
#include "world/stage.h"

namespace molt::world {
namespace {

/// An emitter takes its anchor along once it is this far from it.
constexpr double anchor_reach = 4096;
/// Keeps the emitters' streams of random numbers apart from the scripts'.
constexpr std::uint64_t first_stream = std::uint64_t{1} << 62;

/// Gives particles their first values.
class Nursery {
public:
    Nursery(Emitter& emitter, const Pose& pose)
        : settings_(emitter.settings), random_(emitter.random),
          place_{pose.x_axis, pose.y_axis, pose.origin.floats()},
          scale_(std::sqrt(std::abs(cross(pose.x_axis, pose.y_axis)))),
          angle_(std::atan2(pose.x_axis.y, pose.x_axis.x)) {}

    Particle make() {
        Vec2 offset{centred(settings_.area.x), centred(settings_.area.y)};
        if (settings_.radius > 0) {
            const float distance = settings_.radius * std::sqrt(unit());
            offset = offset + heading(centred(2 * std::numbers::pi_v<float>)) * distance;
        }
        const Vec2 way = heading(settings_.direction + centred(settings_.spread));
        return {.position = place_.point(offset),
                .velocity = place_.vector(way * pick(settings_.speed)),
                .life = pick(settings_.life),
                .size = pick(settings_.size) * scale_,
                .rotation = pick(settings_.rotation) + (settings_.align ? 0 : angle_),
                .spin = pick(settings_.spin)};
    }

private:
    static Vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }
    float unit() { return static_cast<float>(random_.unit()); }
    float centred(float width) { return width == 0 ? 0 : (unit() - 0.5f) * width; }
    float pick(Range range) {
        return range.least == range.most ? range.least : range.least + (range.most - range.least) * unit();
    }

    const ParticleSettings& settings_;
    Random& random_;
    Affine place_;
    float scale_, angle_;
};

/// How many of `wanted` more it has room for. Throws if the system has none.
int room_for(const Emitter& emitter, double wanted) {
    const double room = emitter.settings.limit - static_cast<double>(emitter.particles.size());
    const auto count = static_cast<std::size_t>(std::max(0.0, std::min(wanted, room)));
    if (const std::size_t all = emitter.particles.size() + count; all > emitter.particles.capacity())
        check_memory(std::uint64_t{2} * all * sizeof(Particle));
    return static_cast<int>(count);
}

/// Moves them all, and closes up over the dead, so that the order of drawing stays as it is.
void advance(Emitter& emitter, float dt) {
    const Vec2 pull = emitter.settings.gravity * dt;
    const float kept = std::exp(-emitter.settings.drag * dt);
    const float slack = dt / 100; // a sum of steps can fall a little short of a life
    // Drag would leave denormal speeds, which are very slow to work with. Adding this rounds them to 0.
    constexpr Vec2 tiny{1e-18f, 1e-18f};
    auto out = emitter.particles.begin();
    for (Particle particle : emitter.particles) {
        particle.age += dt;
        particle.velocity = (particle.velocity + pull) * kept + tiny - tiny;
        particle.position = particle.position + particle.velocity * dt;
        *out = particle;
        out += particle.age + slack < particle.life ? 1 : 0;
    }
    emitter.particles.erase(out, emitter.particles.end());
}

} // namespace

void Emitters::show(Index index, Shape shape) {
    pictures.clear((*this)[index].picture);
    (*this)[index].shape = shape;
}

Pose Emitters::birthplace(Emitter& emitter) const {
    if (emitter.settings.space == ParticleSpace::Local) return {};
    Pose pose = stage.transforms->actor_pose(emitter.actor);
    if (emitter.particles.empty() || length(pose.origin - emitter.anchor) > anchor_reach) {
        const Vec2 shift = (std::exchange(emitter.anchor, pose.origin) - pose.origin).floats();
        for (Particle& particle : emitter.particles) particle.position = particle.position + shift;
    }
    pose.origin = pose.origin - emitter.anchor;
    return pose;
}

void Emitters::burst(Emitter& emitter, std::int64_t count) const {
    if (emitter.loose()) {
        emitter.burst += count;
        return;
    }
    Nursery nursery(emitter, birthplace(emitter));
    for (int left = room_for(emitter, static_cast<double>(count)); left > 0; --left)
        emitter.particles.push_back(nursery.make());
}

void Emitters::emit_steadily(Emitter& emitter, double dt) const {
    const ParticleSettings& settings = emitter.settings;
    constexpr double slack = 1e-6;
    const double seconds = std::clamp(settings.duration - emitter.emitted_for, 0.0, dt);
    emitter.emitted_for += dt;
    emitter.emitting = emitter.emitted_for + slack < settings.duration;
    const double before = emitter.owed, due = std::floor(before + settings.rate * seconds + slack);
    emitter.owed += settings.rate * seconds - due;
    const int count = room_for(emitter, due);
    if (count == 0) return;

    // Each is born at its own moment of the step, and where the actor was then, so a trail has no clumps.
    Nursery nursery(emitter, birthplace(emitter));
    const Transforms& transforms = *stage.transforms;
    const Point travel =
        settings.space == ParticleSpace::Local
            ? Point()
            : transforms.actor_pose(emitter.actor).origin - transforms.actor_pose(emitter.actor, 0).origin;
    for (int i = 1; i <= count; ++i) {
        const double age = std::clamp(dt - (due * i / count - before) / settings.rate, 0.0, dt);
        Particle particle = nursery.make();
        particle.age = static_cast<float>(age);
        particle.position =
            particle.position + particle.velocity * particle.age - (travel * (age / dt)).floats();
        if (particle.age < particle.life) emitter.particles.push_back(particle);
    }
}

void Emitters::step(double dt) {
    dt_ = dt;
    std::vector<std::pair<std::uint64_t, Index>> spent;
    each([&](Index index, Emitter& emitter) {
        const Actor& actor = stage.actors[emitter.actor];
        if (!actor.active) return;
        if (emitter.burst > 0) burst(emitter, std::exchange(emitter.burst, 0));
        advance(emitter, static_cast<float>(dt));
        if (emitter.emitting) emit_steadily(emitter, dt);
        if (emitter.settings.dispose_when_done && emitter.done()) spent.emplace_back(actor.order, index);
    });

    std::ranges::sort(spent);
    for (const auto& [order, index] : spent)
        stage.post([this, which = handle(index)] {
            if (const Emitter* emitter = find(which); emitter && emitter->done())
                stage.actors.dispose(emitter->actor);
        });
}

void Emitters::added(Index index) {
    Emitter& emitter = (*this)[index];
    emitter.random = Random(stage.seed, first_stream + stage.actors[emitter.actor].order);
    PicturedComponents::added(index);
}

void Emitters::gather(Painter& painter) {
    each([&](Index index, const Emitter& emitter) {
        if (emitter.settings.visible && !emitter.particles.empty() && stage.actors[emitter.actor].active)
            painter.add(*this, index, emitter.settings.z_index);
    });
}

void Emitters::paint(Index index, Canvas& canvas, const View& view) {
    Emitter& emitter = (*this)[index];
    const Image* image = emitter.picture.shown != 0 ? &pictures.image(emitter.picture.shown) : nullptr;
    if (!image && !emitter.shape) return;
    if (emitter.shades.empty()) emitter.shades = shades_of(emitter.settings);
    if (emitter.settings.blend != gpu::Blend::Alpha) canvas.set_blend(emitter.settings.blend);
    canvas.transform_by(view.place(emitter.settings.space == ParticleSpace::Local
                                       ? stage.transforms->actor_pose(emitter.actor, view.alpha)
                                       : Pose{.origin = emitter.anchor}));
    const auto ago = static_cast<float>((1 - view.alpha) * dt_);
    if (image)
        draw_particles(canvas, emitter, ago, stage.images, *image);
    else if (emitter.shape)
        draw_particles(canvas, emitter, ago, *emitter.shape);
}

std::size_t Emitters::bytes() const {
    std::size_t sum = PicturedComponents::bytes();
    each([&](Index, const Emitter& emitter) { sum += bytes_of(emitter.particles); });
    return sum;
}

} // namespace molt::world
