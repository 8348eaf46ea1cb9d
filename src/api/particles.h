#pragma once

#include "api/renderables.h"
#include "world/sprites/particles.h"

namespace molt::api {

template <>
struct Class<world::Emitter> : ComponentClass<world::Emitter, &world::Stage::emitters> {
    static constexpr std::string_view name = "Particles",
                                      doc = "Emits, moves and draws particles. It needs a Transform.";
};

template <>
struct Enum<world::ParticleSpace> {
    static constexpr std::string_view name = "ParticleSpace",
                                      doc =
                                          "Whether particles are left behind by their actor, or go with it.";
    static constexpr std::array<std::string_view, 2> values{"world", "local"};
};

/// All are optional, since `set` leaves the rest as they are.
struct ParticleOptions {
    using Range = std::variant<double, std::vector<double>>;

    std::optional<double> rate, duration;
    std::optional<int> burst, limit;
    std::optional<bool> dispose_when_done;
    std::optional<world::ParticleSpace> space;
    std::optional<Range> life, speed, size, rotation, spin;
    std::optional<double> direction, spread, area_width, area_height, area_radius, gravity_x, gravity_y, drag;
    std::optional<std::vector<double>> size_over_life, opacity_over_life;
    std::optional<std::vector<Color>> color_over_life;
    std::optional<Source> source;
    MaybeColor color;
    std::optional<double> opacity, z_index;
    std::optional<gpu::Blend> blend;
    std::optional<bool> align, visible;
};

template <>
struct Record<ParticleOptions> {
    static constexpr std::string_view name = "ParticleOptions",
                                      doc =
                                          "How particles are born, move and look. Where { least, most } may "
                                          "stand for a number, each particle has its own from that range.";
    static void fields(auto&& field) {
        using Options = ParticleOptions;
        field("rate", &Options::rate, "How many are born each second; 0.");
        field("duration", &Options::duration, "The seconds for which that goes on; for ever.");
        field("burst", &Options::burst, "How many more are born in its next step; 0.");
        field("limit", &Options::limit, "None is born while this many are alive; 100,000.");
        field("dispose_when_done", &Options::dispose_when_done,
              "Disposes its actor once none is alive or to come.");
        field("space", &Options::space, "\"world\" by default.");
        field("life", &Options::life, "In seconds, or a range; 1.");
        field("speed", &Options::speed, "In units a second, or a range; 50.");
        field("direction", &Options::direction, "In radians, clockwise from its actor's right; 0.");
        field("spread", &Options::spread, "The whole angle of the fan about that direction; a full turn.");
        field("area_width", &Options::area_width, "Of the box about its actor in which they are born; 0.");
        field("area_height", &Options::area_height, "Likewise.");
        field("area_radius", &Options::area_radius, "Of a disc that is added to that box; 0.");
        field("gravity_x", &Options::gravity_x, "Added to their speed each second; 0.");
        field("gravity_y", &Options::gravity_y, "Likewise, downwards.");
        field("drag", &Options::drag, "Their speed falls by a factor of e to this power each second; 0.");
        field("rotation", &Options::rotation, "At birth, in radians, or a range; 0.");
        field("spin", &Options::spin, "In radians a second, or a range; 0.");
        field("align", &Options::align, "Turns each one's right side to where it is going.");
        field("source", &Options::source, "A shape or an image; a circle.");
        field("size", &Options::size, "The width, or a range; 8. An image keeps its proportions.");
        field("size_over_life", &Options::size_over_life,
              "Factors for that, spread evenly from birth to death.");
        field("color", &Options::color, "Fills a shape, and multiplies an image; white.");
        field("color_over_life", &Options::color_over_life, "Colours that multiply that, spread likewise.");
        field("opacity", &Options::opacity, "From 0 to 1; 1.");
        field("opacity_over_life", &Options::opacity_over_life, "Factors for that, spread likewise.");
        field("blend", &Options::blend, "\"alpha\" by default; \"add\" glows.");
        field("visible", &Options::visible, "True by default.");
        field("z_index", &Options::z_index, "Higher is in front; 0.");
    }
};

[[nodiscard]] Handle<world::Emitter> make_particles(Engine& engine, const ParticleOptions& options);
/// Changes nothing if it throws.
void set_particles(Engine& engine, world::Index emitter, const ParticleOptions& options);
[[nodiscard]] Handle<world::Actor> make_burst(Engine& engine, Point place, int count,
                                              const ParticleOptions& options);
[[nodiscard]] int burst_count(std::string_view name, int count);

void declare_particles(auto& api) {
    using Self = Ref<world::Emitter>;
    using MaybeOptions = std::optional<ParticleOptions>;
    static constexpr auto set = [](Engine& e, Self self, const ParticleOptions& options) {
        set_particles(e, self.handle.index, options);
    };

    api.module("world");
    api.acts("Particles(options) -> particles", "New Particles, to add to an actor.",
             [](Engine& e, const MaybeOptions& options) {
                 return make_particles(e, options.value_or(ParticleOptions()));
             });
    api.acts("burst(x, y, count, options) -> actor",
             "A new actor that throws out `count` particles, and is disposed when they have died.",
             [](Engine& e, double x, double y, int count, const MaybeOptions& options) {
                 return make_burst(e, {x, y}, count, options.value_or(ParticleOptions()));
             });

    declare_component<world::Emitter>(api);
    api.acts("set(self, options)", "Changes the options that are given, and leaves the others.", set);
    api.acts("burst(self, count)", "Emits that many at once, from where its actor is now.",
             [](Engine& e, Self self, int count) {
                 e.stage().emitters->burst(*self, burst_count("count", count));
             });
    api.acts("clear(self)", "Removes all that are alive.",
             [](Engine&, Self self) { self->particles.clear(); });
    api.property("count", "How many are alive.", [](Engine&, Self self) { return self->particles.size(); });
    api.property(
        "emitting", "Whether `rate` applies. It turns false after `duration`; true then starts that again.",
        [](Engine&, Self self) { return self->emitting; },
        [](Engine&, Self self, bool emitting) {
            if (!std::exchange(self->emitting, emitting)) self->emitted_for = 0;
        });
    api.property(
        "rate", "How many are born each second.",
        [](Engine&, Self self) { return Number{self->settings.rate}; },
        [](Engine& e, Self self, double rate) { set(e, self, {.rate = rate}); });
    api.property(
        "direction", "In radians, clockwise from its actor's right.",
        [](Engine&, Self self) { return self->settings.direction; },
        [](Engine& e, Self self, double direction) { set(e, self, {.direction = direction}); });
    api.property(
        "color", "Of all that are alive.",
        [](Engine&, Self self) { return PlainColor{self->settings.color}; },
        [](Engine& e, Self self, Color color) { set(e, self, {.color = color}); });
    api.property(
        "opacity", "Likewise, from 0 to 1.",
        [](Engine&, Self self) { return Number{self->settings.opacity}; },
        [](Engine& e, Self self, double opacity) { set(e, self, {.opacity = opacity}); });
    api.property(
        "visible", "False stops its drawing, and nothing else.",
        [](Engine&, Self self) { return self->settings.visible; },
        [](Engine&, Self self, bool visible) { self->settings.visible = visible; });
    api.property(
        "z_index", "Higher is in front. Of equals, the younger actor is.",
        [](Engine&, Self self) { return Number{self->settings.z_index}; },
        [](Engine&, Self self, double z) { self->settings.z_index = z; });
}

} // namespace molt::api
