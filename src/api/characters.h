#pragma once

#include "api/transforms.h"
#include "world/collision/characters.h"

namespace molt::api {

template <>
struct Class<world::Character> : ComponentClass<world::Character, &world::Stage::characters> {
    static constexpr std::string_view
        name = "Character",
        doc = "Walks, falls and jumps as the game steers it. It needs a Collider whose kind is \"solid\".";
};

template <>
struct Enum<world::Handling::Mode> {
    static constexpr std::string_view
        name = "CharacterMode",
        doc = "Seen from the side, with gravity and jumps; or from above, with neither.";
    static constexpr std::array<std::string_view, 2> values{"platform", "top_down"};
};

/// A number that is both an option and a property.
struct HandlingNumber {
    const char* name;
    double world::Handling::* member;
    double most;
    const char* doc;

    /// Returns `value`, or throws.
    [[nodiscard]] double checked(double value) const;
};

inline constexpr auto handling_numbers = std::to_array<HandlingNumber>({
    {"speed", &world::Handling::speed, world::largest, "At full steering, in units a second; 120."},
    {"acceleration", &world::Handling::acceleration, world::largest,
     "The speed gained in a second of steering; 1200."},
    {"deceleration", &world::Handling::deceleration, world::largest,
     "The speed lost in a second without; 1600."},
    {"air_control", &world::Handling::air_control, 1, "The part of those two that it has in the air; 0.7."},
    {"gravity", &world::Handling::gravity, world::largest, "The speed gained in a second of falling; 1000."},
    {"fall_speed", &world::Handling::fall_speed, world::largest, "The most that gravity brings it to; 400."},
    {"jump_height", &world::Handling::jump_height, world::largest, "Of a jump that isn't cut short; 56."},
    {"jump_cut", &world::Handling::jump_cut, 1, "The part of its upward speed that `end_jump` leaves; 0.4."},
    {"coyote_time", &world::Handling::coyote_time, world::largest,
     "For how long it can jump after leaving a floor; 0.1."},
    {"jump_buffer", &world::Handling::jump_buffer, world::largest,
     "For how long a jump waits for a floor; 0.1."},
});

template <>
struct Record<world::Handling> {
    static constexpr std::string_view name = "CharacterOptions", doc = "How a Character handles.";
    static void fields(auto&& field) {
        field("mode", &world::Handling::mode, "\"platform\" by default.");
        for (const HandlingNumber& number : handling_numbers) field(number.name, number.member, number.doc);
    }
};

[[nodiscard]] Handle<world::Character> make_character(Engine& engine, const world::Handling& handling);

template <std::size_t... i>
void declare_handling(auto& api, std::index_sequence<i...> /*all*/) {
    using Self = Ref<world::Character>;
    const auto declare = [&]<std::size_t n>() {
        api.property(
            handling_numbers[n].name, handling_numbers[n].doc,
            [](Engine&, Self self) { return Number{self->handling.*handling_numbers[n].member}; },
            [](Engine&, Self self, double value) {
                self->handling.*handling_numbers[n].member = handling_numbers[n].checked(value);
            });
    };
    (declare.template operator()<i>(), ...);
}

void declare_character(auto& api) {
    using Self = Ref<world::Character>;

    api.module("world");
    api.acts("Character(options) -> character", "A new Character, to add to an actor.",
             [](Engine& e, const std::optional<world::Handling>& options) {
                 return make_character(e, options.value_or(world::Handling()));
             });

    declare_component<world::Character>(api);
    api.acts("steer(self, x, y)",
             "Sets the way that it goes until the next call, from -1 to 1 on each axis. Only \"top_down\" "
             "uses `y`.",
             [](Engine&, Self self, double x, std::optional<double> y) {
                 const Point way = reachable(x, y.value_or(0));
                 const bool top_down = self->handling.mode == world::Handling::Mode::TopDown;
                 self->steering = top_down ? way * (1 / std::max(1.0, length(way)))
                                           : Point{std::clamp(way.x, -1.0, 1.0), 0};
             });
    api.acts("jump(self)", "Jumps if it is on a floor, has just left one, or soon lands on one.",
             [](Engine&, Self self) { self->jump(); });
    api.acts("end_jump(self)", "Cuts the jump short. Call it when the button is let go.",
             [](Engine&, Self self) { self->end_jump(); });
    api.acts("launch(self, height)", "Rises by that much, floor or no floor: for springs and double jumps.",
             [](Engine&, Self self, double height) {
                 self->launch(world::within_reach("height", not_negative("height", height)));
             });
    api.acts("drop(self)", "Falls through the one-way platform that it stands on, if it does.",
             [](Engine&, Self self) { self->drop(); });
    api.property(
        "mode", "From the side, or from above.", [](Engine&, Self self) { return self->handling.mode; },
        [](Engine&, Self self, world::Handling::Mode mode) { self->handling.mode = mode; });
    declare_handling(api, std::make_index_sequence<handling_numbers.size()>());
    api.property(
        "velocity_x", "In units a second, less that of the floor that carries it.",
        [](Engine&, Self self) { return Number{self->velocity.x}; },
        [](Engine&, Self self, double x) { self->velocity.x = world::within_reach("velocity_x", x); });
    api.property(
        "velocity_y", "Likewise, downwards.", [](Engine&, Self self) { return Number{self->velocity.y}; },
        [](Engine&, Self self, double y) { self->velocity.y = world::within_reach("velocity_y", y); });
    api.property("on_floor", "Whether a floor held it up in the latest step.",
                 [](Engine&, Self self) { return static_cast<bool>(self->footing.floor); });
    api.property("floor", "That floor's actor, or nil.", [](Engine& e, Self self) {
        return e.stage().actors.find(self->footing.floor) ? std::optional(self->footing.floor) : std::nullopt;
    });
    api.property("on_wall", "Whether a wall stopped it in the latest step. From above, all sides are walls.",
                 [](Engine&, Self self) { return self->footing.on_wall; });
    api.property("wall_side", "-1 if that wall is to its left, 1 if to its right, and else 0.",
                 [](Engine&, Self self) { return self->footing.wall_side; });
    api.property("on_ceiling", "Whether a ceiling stopped it in the latest step.",
                 [](Engine&, Self self) { return self->footing.on_ceiling; });
    api.property("jumped", "Whether a jump began in the latest step.",
                 [](Engine&, Self self) { return self->jumped; });
    api.property("landed", "Whether it came onto a floor in the latest step.",
                 [](Engine&, Self self) { return self->landed; });
}

} // namespace molt::api
