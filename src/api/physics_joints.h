#pragma once

// Joints, which are one class for the plane and for 3D.

#include "api/physics_common.h"

namespace molt::api {

// In physics_common.cpp. Each simulation numbers its own joints, so a script's handle also says which it is.

[[nodiscard]] Handle<physics::Joint> shared_handle(Handle<physics::Joint> own, bool in_3d);
[[nodiscard]] physics::Joint* find_joint(Engine& engine, Handle<physics::Joint> shared);
void dispose_joint(Engine& engine, Handle<physics::Joint> shared);

using JointTarget = std::variant<glm::vec2, glm::vec3>;
[[nodiscard]] std::optional<JointTarget> target_of(Ref<physics::Joint> joint);
void set_target(Ref<physics::Joint> joint, const JointTarget& target);

template <>
struct Class<physics::Joint> {
    static constexpr std::string_view
        name = "Joint",
        doc = "Holds a body to another or to the world. It goes when either body does.";
    static physics::Joint* find(Engine& engine, Handle<physics::Joint> handle) {
        return find_joint(engine, handle);
    }
};

template <>
struct Enum<physics::JointKind> {
    static constexpr std::string_view name = "JointKind", doc = "The ways to hold a body.";
    static constexpr auto values = physics::joint_names;
};

namespace joint_docs {
inline constexpr std::string_view
    min = "The least position of a hinge or a slider: 0 or less, or nil for no limit.",
    max = "The greatest: 0 or more, or nil.",
    motor_speed = "Drives a hinge or a slider at this rate. Nil leaves it free.",
    strength =
        "The most force of a motor or a drag; for a hinge, torque. With nil, plenty for its bodies' mass.",
    length = "Of a rod, a rope or a spring at rest. By default, the distance between its anchors.",
    frequency = "Swings a second: of a spring, 2; of a drag, 5.",
    damping = "1 just stops the swinging: of a spring, 0.25; of a drag, 0.75.";
} // namespace joint_docs

template <class Body, class Vector>
struct JointOptions : physics::JointSettings {
    std::optional<physics::JointKind> kind;
    std::optional<Ref<Body>> body, to;
    std::optional<Vector> anchor, to_anchor, axis;
    bool collide = false;

    static void fields(auto&& field) {
        field("kind", &JointOptions::kind, "Required.");
        field("body", &JointOptions::body, "What it holds. Required.");
        field("to", &JointOptions::to, "What it holds that to; the world by default.");
        field("anchor", &JointOptions::anchor, "Where it holds `body`, in the world; that body's position.");
        field("to_anchor", &JointOptions::to_anchor,
              "The other end of a rod, a rope or a spring; the position of `to`.");
        field("axis", &JointOptions::axis, "Along which a slider goes, or about which a hinge in 3D turns.");
        field("collide", &JointOptions::collide, "Whether its two bodies still meet each other; false.");
        field("min", &JointOptions::min, joint_docs::min);
        field("max", &JointOptions::max, joint_docs::max);
        field("motor_speed", &JointOptions::motor_speed, joint_docs::motor_speed);
        field("strength", &JointOptions::strength, joint_docs::strength);
        field("length", &JointOptions::length, joint_docs::length);
        field("frequency", &JointOptions::frequency, joint_docs::frequency);
        field("damping", &JointOptions::damping, joint_docs::damping);
    }

    [[nodiscard]] physics::JointPlan plan(glm::dvec3 (*widen)(Vector)) const {
        if (!kind || !body) fail(R"(a joint needs a "kind" and a "body")");
        const auto wide = [&](const std::optional<Vector>& given) {
            return given ? std::optional(widen(*given)) : std::nullopt;
        };
        return {*kind,
                (*body)->rigid.get(),
                to ? (*to)->rigid.get() : nullptr,
                wide(anchor),
                wide(to_anchor),
                wide(axis),
                collide,
                static_cast<const JointSettings&>(*this)};
    }
};

template <auto member>
void declare_joint_setting(auto& api, std::string_view name, std::string_view doc) {
    using Self = Ref<physics::Joint>;
    api.property(
        name, doc, [](Engine&, Self self) { return self->settings().*member; },
        [](Engine&, Self self, std::optional<float> value) {
            physics::JointSettings settings = self->settings();
            settings.*member = value;
            self->set_settings(settings);
        });
}

void declare_joint(auto& api) {
    using physics::JointSettings;
    using Self = Ref<physics::Joint>;
    api.template methods_of<physics::Joint>();
    api.property("kind", "As it was made.", [](Engine&, Self self) { return self->kind(); });
    declare_joint_setting<&JointSettings::min>(api, "min", joint_docs::min);
    declare_joint_setting<&JointSettings::max>(api, "max", joint_docs::max);
    declare_joint_setting<&JointSettings::motor_speed>(api, "motor_speed", joint_docs::motor_speed);
    declare_joint_setting<&JointSettings::strength>(api, "strength", joint_docs::strength);
    declare_joint_setting<&JointSettings::length>(api, "length", joint_docs::length);
    declare_joint_setting<&JointSettings::frequency>(api, "frequency", joint_docs::frequency);
    declare_joint_setting<&JointSettings::damping>(api, "damping", joint_docs::damping);
    api.property(
        "target", "The point of the world to which a drag pulls its anchor.",
        [](Engine&, Self self) { return target_of(self); },
        [](Engine&, Self self, const JointTarget& target) { set_target(self, target); });
    api.property(
        "position",
        "A hinge's angle, or how far a slider has gone, since it was made. Of the rest, the distance "
        "between the anchors.",
        [](Engine&, Self self) { return self->position(); });
    api.property("force", "With which it held its anchors in the last step. Use it to break a joint.",
                 [](Engine&, Self self) { return self->force(); });
    api.property("disposed", "Whether it has been freed. Only this and `dispose` then work.",
                 [](Engine& e, Handle<physics::Joint> self) { return !find_joint(e, self); });
    api.acts("dispose(self)", "Lets its bodies go. Doing so again does nothing.",
             [](Engine& e, Handle<physics::Joint> self) { dispose_joint(e, self); });
}

} // namespace molt::api
