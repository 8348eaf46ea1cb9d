#pragma once

#include "rgss/api/classes.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/scene/graphics.h"
#include "rgss/values.h"

namespace molt::rgss {

template <std::size_t size>
struct Class<VectorValue<size>> {
    static constexpr std::string_view name = size == 2   ? "Molt::Vector2"
                                             : size == 3 ? "Molt::Vector3"
                                                         : "Molt::Vector4",
                                      doc = "Floats, for a transform or a shader.";
};

template <std::size_t size, std::size_t index>
void declare_component(auto& api) {
    using Vector = VectorValue<size>;
    api.property(
        std::string_view("xyzw").substr(index, 1), "A component.",
        [](Runtime&, Vector& self) { return double{self.value[index]}; },
        [](Runtime&, Vector& self, double number) { self.value[index] = static_cast<float>(number); });
}

template <std::size_t>
using Component = double;

/// `making` and `setting` are the signatures of `initialize` and `set`.
template <std::size_t... index>
void declare_vector(auto& api, std::index_sequence<index...>, std::string_view making,
                    std::string_view setting) {
    using Vector = VectorValue<sizeof...(index)>;
    const auto set_each = [](Runtime&, Vector& self, Component<index>... numbers) {
        self.value = {static_cast<float>(numbers)...};
    };
    const auto copy = [](Runtime&, Vector& self, Vector& other) { self.value = other.value; };
    api.template methods_of<Vector>();
    api.acts(making, "From its components, or one number for all.", set_each,
             [](Runtime&, Vector& self, std::optional<double> all) {
                 self.value.fill(static_cast<float>(all.value_or(0)));
             });
    api.acts("initialize_copy(other)", "For dup and clone.", copy);
    api.acts(setting, "Sets all of its components.", set_each, copy);
    api.reads("to_a() -> components", "Its components, in order.", [](Runtime&, Vector& self) {
        return std::vector<double>(self.value.begin(), self.value.end());
    });
    (declare_component<sizeof...(index), index>(api), ...);
}

template <auto member>
void declare_pose(auto& api, std::string_view name, std::string_view doc) {
    using Vector = std::remove_cvref_t<decltype(Node::Pose().*member)>;
    api.property(
        name, doc, [](Runtime&, Node& self) { return self.pose().*member; },
        [](Runtime&, Node& self, const Vector& given) {
            if (given) (self.pose().*member)->value = given->value;
        });
}

void declare_nodes(auto& api) {
    declare_vector(api, std::make_index_sequence<2>(), "initialize(x, y) | initialize(all = 0)",
                   "set(x, y) | set(other)");
    declare_vector(api, std::make_index_sequence<3>(), "initialize(x, y, z) | initialize(all = 0)",
                   "set(x, y, z) | set(other)");
    declare_vector(api, std::make_index_sequence<4>(), "initialize(x, y, z, w) | initialize(all = 0)",
                   "set(x, y, z, w) | set(other)");

    api.template methods_of<Node>();
    api.acts("initialize(parent = nil)", "A node that draws only its children.",
             [](Runtime&, const Ptr<Node>& self, const std::optional<Ptr<Node>>& parent) {
                 self->start(parent.value_or(nullptr));
             });
    api.acts("initialize_copy(other)", "For dup and clone. Its children are not copied.",
             [](Runtime&, const Ptr<Node>& self, Node& other) { self->start_as(other); });
    api.property(
        "z", "Its depth among its siblings. The greater is in front.",
        [](Runtime&, Node& self) { return self.z; }, [](Runtime&, Node& self, int z) { self.z = z; });
    api.property(
        "visible", "Whether it and its children are drawn.",
        [](Runtime&, Node& self) { return self.visible; },
        [](Runtime&, Node& self, bool visible) { self.visible = visible; });
    api.property(
        "parent", "The node that it is drawn in, or nil for the screen.",
        [](Runtime&, Node& self) { return self.parent(); },
        [](Runtime&, Node& self, Ptr<Node> parent) { self.set_parent(std::move(parent)); });
    declare_pose<&Node::Pose::position>(api, "position", "Moves it and its children, in pixels.");
    declare_pose<&Node::Pose::quaternion>(api, "quaternion",
                                          "Turns it and its children. The real part is w.");
    declare_pose<&Node::Pose::scale>(api, "scale", "Stretches it and its children.");
    api.acts("render(target, clear = nil)",
             "Draws it and its children into a bitmap, cleared to a colour or not.",
             [](Runtime& r, Node& self, Bitmap& target, const std::optional<Ptr<ColorValue>>& clear) {
                 r.part<Graphics>().render(self, target,
                                           clear && *clear ? std::optional((*clear)->bytes()) : std::nullopt);
             });
}

} // namespace molt::rgss
