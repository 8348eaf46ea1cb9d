#include "api/particles.h"

#include "api/sheet_grids.h"

namespace molt::api {
namespace {

using world::ParticleSettings;
using Check = double (*)(std::string_view name, double value);

double any_number(std::string_view /*name*/, double value) {
    return value;
}

float checked(std::string_view name, double value, Check check) {
    return static_cast<float>(world::within_reach(name, check(name, value)));
}

// Each `take` writes an option that was given into its setting.

template <class T>
void take(T& setting, const std::optional<T>& given) {
    if (given) setting = *given;
}

template <std::floating_point T>
void take(T& setting, std::string_view name, std::optional<double> given, Check check = any_number) {
    if (given) setting = static_cast<T>(world::within_reach(name, check(name, *given)));
}

void take(world::Range& setting, std::string_view name, const std::optional<ParticleOptions::Range>& given,
          Check check = any_number) {
    if (!given) return;
    const auto* ends = std::get_if<std::vector<double>>(&*given);
    if (ends && (ends->size() != 2 || ends->front() > ends->back()))
        fail("{} must be a number, or two as {{ least, most }}", name);
    setting = {checked(name, ends ? ends->front() : std::get<double>(*given), check),
               checked(name, ends ? ends->back() : std::get<double>(*given), check)};
}

void take(std::vector<float>& setting, std::string_view name, const std::optional<std::vector<double>>& given,
          Check check) {
    if (!given) return;
    if (given->empty()) fail("{} needs at least one number", name);
    setting.clear();
    for (const double value : *given) setting.push_back(checked(name, value, check));
}

ParticleSettings with_options(ParticleSettings settings, const ParticleOptions& options) {
    take(settings.rate, "rate", options.rate, not_negative);
    take(settings.duration, "duration", options.duration, not_negative);
    if (options.limit) settings.limit = burst_count("limit", *options.limit);
    take(settings.dispose_when_done, options.dispose_when_done);
    take(settings.space, options.space);

    take(settings.life, "life", options.life, above_zero);
    constexpr float briefest = 1e-6f; // a float could round a life to nothing
    settings.life = {std::max(settings.life.least, briefest), std::max(settings.life.most, briefest)};
    take(settings.speed, "speed", options.speed);
    take(settings.size, "size", options.size, not_negative);
    take(settings.rotation, "rotation", options.rotation);
    take(settings.spin, "spin", options.spin);
    take(settings.direction, "direction", options.direction);
    take(settings.spread, "spread", options.spread, not_negative);
    take(settings.area.x, "area_width", options.area_width, not_negative);
    take(settings.area.y, "area_height", options.area_height, not_negative);
    take(settings.radius, "area_radius", options.area_radius, not_negative);
    take(settings.gravity.x, "gravity_x", options.gravity_x);
    take(settings.gravity.y, "gravity_y", options.gravity_y);
    take(settings.drag, "drag", options.drag, not_negative);

    take(settings.size_over_life, "size_over_life", options.size_over_life, not_negative);
    take(settings.opacity_over_life, "opacity_over_life", options.opacity_over_life, from_0_to_1);
    take(settings.color_over_life, options.color_over_life);
    if (settings.color_over_life.empty()) fail("color_over_life needs at least one colour");
    take(settings.color, options.color);
    take(settings.opacity, "opacity", options.opacity, from_0_to_1);
    take(settings.z_index, options.z_index);
    take(settings.blend, options.blend);
    take(settings.align, options.align);
    take(settings.visible, options.visible);
    return settings;
}

} // namespace

int burst_count(std::string_view name, int count) {
    return from_to(name, count, 0, ParticleSettings::most_particles);
}

void set_particles(Engine& engine, world::Index emitter, const ParticleOptions& options) {
    world::Emitters& emitters = *engine.stage().emitters;
    world::Emitter& self = emitters[emitter];
    ParticleSettings settings = with_options(self.settings, options);
    const int burst = burst_count("burst", options.burst.value_or(0));
    if (options.source && options.source->fit)
        fail("a particle's source takes no fit, since its image keeps its proportions");
    const std::optional image = options.source ? image_of(*options.source) : std::nullopt;

    if (settings.space != self.settings.space) self.particles.clear();
    self.settings = std::move(settings);
    self.shades.clear();
    self.burst += burst;
    if (image)
        emitters.want(emitter, *image);
    else if (options.source && options.source->shape)
        emitters.show(emitter, *options.source->shape);
}

Handle<world::Emitter> make_particles(Engine& engine, const ParticleOptions& options) {
    world::Emitters& emitters = *engine.stage().emitters;
    const Handle<world::Emitter> made = emitters.make({});
    if (!options.source) emitters.show(made.index, world::Shape::Circle);
    try {
        set_particles(engine, made.index, options);
    } catch (const Error&) {
        emitters.free(made.index);
        throw;
    }
    return made;
}

Handle<world::Actor> make_burst(Engine& engine, Point place, int count, const ParticleOptions& options) {
    world::Stage& stage = engine.stage();
    place = {world::within_reach("x", place.x), world::within_reach("y", place.y)};
    count = burst_count("count", count);
    const Handle<world::Actor> actor = stage.actors.make(stage.scenes.owner());
    try {
        stage.actors.add(actor.index, {stage.transforms->id(), stage.transforms->make(place, {}).index});
        const world::Index emitter = make_particles(engine, options).index;
        (*stage.emitters)[emitter].burst += count;
        (*stage.emitters)[emitter].settings.dispose_when_done = options.dispose_when_done.value_or(true);
        stage.actors.add(actor.index, {stage.emitters->id(), emitter});
    } catch (const Error&) {
        stage.actors.dispose(actor.index);
        throw;
    }
    return actor;
}

} // namespace molt::api
