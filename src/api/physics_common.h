#pragma once

// What the bodies of the plane and of 3D share: options, properties and filters.

#include "api/components.h"
#include "world/physics/realm.h"

namespace molt::api {

template <>
struct Enum<physics::BodyKind> {
    static constexpr std::string_view name = "BodyKind",
                                      doc = "What moves a body: forces, nothing, or only the game.";
    static constexpr std::array<std::string_view, 3> values{"dynamic", "static", "kinematic"};
};

using LayerNames = std::optional<std::variant<std::string_view, List<std::string_view>>>;

struct MakeupOptions : physics::Traits {
    std::optional<float> given_mass, density;
    std::string_view layer_name = "default";
    LayerNames mask_names;
};

namespace body_docs {
inline constexpr std::string_view
    kind = "Forces move a \"dynamic\" body, the default. Only the game moves a \"kinematic\" or a \"static\" "
           "one.",
    mass = "In kilograms. Giving it takes the place of `density`.",
    density = "Kilograms in a square metre, or in 3D a cubic one; 1. Giving it takes the place of `mass`.",
    friction = "From 0, like ice; 0.5. Two bodies use the square root of their product.",
    bounce = "From 0, the default, to 1. Two bodies use the greater.",
    damping = "The rate at which it loses speed, per second; 0.",
    angular_damping = "The same for turning; 0.05.", gravity_scale = "Multiplies gravity; 1.",
    fixed_rotation = "True keeps forces from turning it.",
    bullet = "True keeps it from passing through thin things at speed.",
    sensor = "True lets others pass through it, while it still hears of them.",
    can_sleep = "Whether it stops being simulated while at rest; true.", layer = "Any name; \"default\".",
    meets = "The layers that it meets, or nil for all. Two bodies meet if each has the other's layer.",
    on_enter = "Gets this one, the other and the contact, when they start to touch.",
    on_exit = "Gets the two when they part.";
} // namespace body_docs

void makeup_fields(auto&& field) {
    field("kind", &MakeupOptions::kind, body_docs::kind);
    field("mass", &MakeupOptions::given_mass, body_docs::mass);
    field("density", &MakeupOptions::density, body_docs::density);
    field("friction", &MakeupOptions::friction, body_docs::friction);
    field("bounce", &MakeupOptions::bounce, body_docs::bounce);
    field("damping", &MakeupOptions::damping, body_docs::damping);
    field("angular_damping", &MakeupOptions::angular_damping, body_docs::angular_damping);
    field("gravity_scale", &MakeupOptions::gravity_scale, body_docs::gravity_scale);
    field("fixed_rotation", &MakeupOptions::fixed_rotation, body_docs::fixed_rotation);
    field("bullet", &MakeupOptions::bullet, body_docs::bullet);
    field("sensor", &MakeupOptions::sensor, body_docs::sensor);
    field("can_sleep", &MakeupOptions::can_sleep, body_docs::can_sleep);
    field("layer", &MakeupOptions::layer_name, body_docs::layer);
    field("meets", &MakeupOptions::mask_names, body_docs::meets);
}

/// Which bodies a query can find.
template <class Body>
struct BodyFilter {
    LayerNames layers;
    bool sensors = false;
    std::optional<Ref<Body>> ignore;

    static void fields(auto&& field) {
        field("layers", &BodyFilter::layers, "To look in; all by default.");
        field("sensors", &BodyFilter::sensors, "Whether sensors count; false.");
        field("ignore", &BodyFilter::ignore, "A body that doesn't count.");
    }
    [[nodiscard]] physics::QueryFilter in(const physics::Realm& realm) const {
        return {layers ? realm.find_layers(items_of<std::string_view>(*layers)) : ~0ull, sensors,
                ignore ? (*ignore)->rigid.get() : nullptr};
    }
};

// In physics_common.cpp:

[[nodiscard]] std::unique_ptr<physics::RigidBody> make_rigid(physics::Realm& realm, physics::Form form,
                                                             const MakeupOptions& options,
                                                             glm::dvec3 velocity,
                                                             glm::dvec3 angular_velocity);
void change_makeup(physics::RigidBody& rigid, FunctionRef<void(physics::Makeup&)> change);
[[nodiscard]] std::optional<std::vector<std::string_view>> mask_of(const physics::Realm& realm,
                                                                   const physics::RigidBody& rigid);

/// The simulation of that type of body.
template <class Body>
physics::Realm& realm_of(Engine& engine) {
    return Class<Body>::store(engine).realm;
}

template <class Body, auto member>
void declare_trait(auto& api, std::string_view name, std::string_view doc) {
    using Trait = std::remove_cvref_t<decltype(physics::Traits().*member)>;
    api.property(
        name, doc, [](Engine&, Ref<Body> self) { return self->rigid->traits().*member; },
        [](Engine&, Ref<Body> self, Trait value) {
            change_makeup(*self->rigid, [&](physics::Makeup& makeup) { makeup.traits.*member = value; });
        });
}

template <class Body>
void declare_makeup(auto& api) {
    using physics::Makeup, physics::Traits;
    using Self = Ref<Body>;
    declare_trait<Body, &Traits::kind>(api, "kind", body_docs::kind);
    declare_trait<Body, &Traits::friction>(api, "friction", body_docs::friction);
    declare_trait<Body, &Traits::bounce>(api, "bounce", body_docs::bounce);
    declare_trait<Body, &Traits::damping>(api, "damping", body_docs::damping);
    declare_trait<Body, &Traits::angular_damping>(api, "angular_damping", body_docs::angular_damping);
    declare_trait<Body, &Traits::gravity_scale>(api, "gravity_scale", body_docs::gravity_scale);
    declare_trait<Body, &Traits::fixed_rotation>(api, "fixed_rotation", body_docs::fixed_rotation);
    declare_trait<Body, &Traits::bullet>(api, "bullet", body_docs::bullet);
    declare_trait<Body, &Traits::sensor>(api, "sensor", body_docs::sensor);
    declare_trait<Body, &Traits::can_sleep>(api, "can_sleep", body_docs::can_sleep);
    api.property(
        "mass", body_docs::mass, [](Engine&, Self self) { return self->rigid->traits().mass; },
        [](Engine&, Self self, float mass) {
            change_makeup(*self->rigid, [&](Makeup& to) { to.mass = mass; });
        });
    api.property(
        "density", body_docs::density, [](Engine&, Self self) { return self->rigid->density(); },
        [](Engine&, Self self, float density) {
            change_makeup(*self->rigid, [&](Makeup& to) { to = {to.traits, std::nullopt, density}; });
        });
    api.property(
        "layer", body_docs::layer,
        [](Engine& e, Self self) {
            return realm_of<Body>(e).layer_names(self->rigid->traits().layer).front();
        },
        [](Engine& e, Self self, std::string_view name) {
            change_makeup(*self->rigid,
                          [&](Makeup& to) { to.traits.layer = realm_of<Body>(e).add_layers({&name, 1}); });
        });
    api.property(
        "meets", body_docs::meets,
        [](Engine& e, Self self) { return mask_of(realm_of<Body>(e), *self->rigid); },
        [](Engine& e, Self self, const LayerNames& names) {
            change_makeup(*self->rigid, [&](Makeup& to) {
                to.traits.mask =
                    names ? realm_of<Body>(e).add_layers(items_of<std::string_view>(*names)) : ~0ull;
            });
        });
    api.property(
        "awake", "False while it is asleep. Whatever could move it wakes it.",
        [](Engine&, Self self) { return self->rigid->awake(); },
        [](Engine&, Self self, bool awake) { self->rigid->set_awake(awake); });
    using OnEnter = decltype(Body::on_enter);
    using OnExit = decltype(Body::on_exit);
    api.property(
        "on_enter", body_docs::on_enter, [](Engine&, Self self) { return std::optional(self->on_enter); },
        [](Engine&, Self self, const std::optional<OnEnter>& call) {
            self->on_enter = call.value_or(nullptr);
        });
    api.property(
        "on_exit", body_docs::on_exit, [](Engine&, Self self) { return std::optional(self->on_exit); },
        [](Engine&, Self self, const std::optional<OnExit>& call) {
            self->on_exit = call.value_or(nullptr);
        });
}

} // namespace molt::api
