#pragma once

// Effect and Geometry. Those of their calls that URGE has keep its names and parameters.

#include "rgss/api/nodes.h"
#include "rgss/effects/effect.h"
#include "rgss/effects/geometry.h"
#include "rgss/scene/viewport.h"

namespace molt::rgss {

template <>
struct Class<Effect> {
    static constexpr std::string_view name = "Molt::Effect",
                                      doc = "A GLSL shader for a node, with its values.";
};

template <>
struct Class<Geometry> {
    using Parent = Node;
    static constexpr std::string_view name = "Molt::Geometry", doc = "A node that draws triangles.";
};

namespace uniforms {

using Name = std::variant<Symbol, std::string>;
using Item = std::variant<bool, Ptr<ColorValue>, Ptr<ToneValue>, Ptr<VectorValue<2>>, Ptr<VectorValue<3>>,
                          Ptr<VectorValue<4>>, std::vector<double>, double>;
using Given = std::variant<std::monostate, Ptr<Bitmap>, std::vector<Item>, Item>;

inline std::string text_of(const Name& name) {
    const auto* symbol = std::get_if<Symbol>(&name);
    return symbol ? symbol->name : std::get<std::string>(name);
}

inline void append(const Item& item, std::vector<double>& all) {
    const auto add = [&]<class T>(const T& given) {
        if constexpr (std::is_arithmetic_v<T>) {
            all.push_back(static_cast<double>(given));
        } else if constexpr (std::is_same_v<T, std::vector<double>>) {
            all.insert(all.end(), given.begin(), given.end());
        } else if constexpr (requires { given->value.red; }) {
            const auto [red, green, blue, last] = given->value;
            all.insert(all.end(), {red / 255, green / 255, blue / 255, last / 255});
        } else {
            all.insert(all.end(), given->value.begin(), given->value.end());
        }
    };
    std::visit(add, item);
}

inline void assign(Effect& effect, const std::string& name, const Given& given) {
    Effect::Numbers numbers;
    if (const auto* items = std::get_if<std::vector<Item>>(&given)) {
        for (const Item& item : *items) append(item, numbers.all);
        effect.set(name, std::move(numbers));
    } else if (const auto* item = std::get_if<Item>(&given)) {
        append(*item, numbers.all);
        numbers.color = std::holds_alternative<Ptr<ColorValue>>(*item);
        effect.set(name, std::move(numbers));
    } else if (const auto* bitmap = std::get_if<Ptr<Bitmap>>(&given)) {
        effect.set(name, *bitmap);
    } else {
        effect.unset(name);
    }
}

inline Effect::Block block_of(const auto& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    return {bytes.begin(), bytes.end()};
}

inline gpu::SamplerState sampler_of(const std::string& filter, const std::string& wrap) {
    if (filter != "nearest" && filter != "linear")
        throw Failure(Failure::Kind::Argument, fmt("a filter is :nearest or :linear, not :{}", filter));
    if (wrap != "clamp" && wrap != "repeat" && wrap != "mirror")
        throw Failure(Failure::Kind::Argument, fmt("a wrap is :clamp, :repeat or :mirror, not :{}", wrap));
    const gpu::Wrap edges = wrap == "clamp"    ? gpu::Wrap::Clamp
                            : wrap == "repeat" ? gpu::Wrap::Repeat
                                               : gpu::Wrap::Mirror;
    return {filter == "linear" ? gpu::Filter::Linear : gpu::Filter::Nearest, edges, edges};
}

} // namespace uniforms

void declare_effect(auto& api) {
    using uniforms::Name;
    api.template methods_of<Effect>();
    api.acts(
        "initialize(fs_glsl) | initialize(vs_glsl, fs_glsl, blend_states = \"\")",
        "From a fragment stage, or both stages. Each is GLSL or the name of a file, which is watched.",
        [](Runtime&, Effect& self, const std::string& fragment) { self.start(std::nullopt, fragment, ""); },
        [](Runtime&, Effect& self, const std::string& vertex, const std::string& fragment,
           const std::optional<std::string>& blend) { self.start(vertex, fragment, blend.value_or("")); });
    api.acts("initialize_copy(other)", "For dup and clone. The copy's values are its own.",
             [](Runtime&, Effect& self, Effect& other) { self.copy(other); });
    api.acts("[]=(name, value)", "Sets a uniform or a texture. Nil takes the value back.",
             [](Runtime&, Effect& self, const Name& name, const uniforms::Given& value) {
                 uniforms::assign(self, uniforms::text_of(name), value);
             });
    api.acts("set_sampling(name, filter, wrap = :clamp)",
             "How a texture is read: :nearest or :linear, and :clamp, :repeat or :mirror.",
             [](Runtime&, Effect& self, const Name& name, const Symbol& filter,
                const std::optional<Symbol>& wrap) {
                 self.set(uniforms::text_of(name),
                          uniforms::sampler_of(filter.name, wrap ? wrap->name : "clamp"));
             });
    api.acts("set_float(slot, data)", "Fills the uniform block at a binding of set 2 with floats.",
             [](Runtime&, Effect& self, int slot, const std::vector<double>& data) {
                 self.set(slot, uniforms::block_of(std::vector<float>(data.begin(), data.end())));
             });
    api.acts("set_int(slot, data)", "Fills the uniform block at a binding of set 2 with integers.",
             [](Runtime&, Effect& self, int slot, const std::vector<int>& data) {
                 self.set(slot, uniforms::block_of(data));
             });
    api.acts("set_block(slot, uniform_block)",
             "Fills the uniform block at a binding of set 2 with a string's bytes.",
             [](Runtime&, Effect& self, int slot, const Bytes& block) {
                 self.set(slot, uniforms::block_of(block.bytes));
             });
    api.acts(
        "set_texture(slot, texture)", "Gives a bitmap to the texture at a binding of set 2. Nil is white.",
        [](Runtime&, Effect& self, int slot, Ptr<Bitmap> texture) { self.set(slot, std::move(texture)); });
    api.acts("set_sampler(slot, texture)",
             "Gives the sampler at a binding of set 2 that of a bitmap, which is nearest and clamped.",
             [](Runtime&, Effect& self, int slot, const Ptr<Bitmap>&) {
                 self.set(slot, gpu::SamplerState{gpu::Filter::Nearest});
             });

    api.template methods_of<Node>();
    api.property(
        "effect",
        "The shader that it is drawn through, or nil. But for a sprite's or a geometry's, so are its "
        "children.",
        [](Runtime&, Node& self) { return self.effect; },
        [](Runtime&, Node& self, Ptr<Effect> effect) {
            if (effect) (void)effect->shader();
            self.effect = std::move(effect);
        });
}

void declare_geometry(auto& api) {
    api.template methods_of<Geometry>();
    api.acts("initialize(viewport = nil)", "Starts with no triangles.",
             [](Runtime&, const Ptr<Geometry>& self, const std::optional<Ptr<Viewport>>& viewport) {
                 self->start(viewport.value_or(nullptr));
             });
    api.acts("initialize_copy(other)", "For dup and clone.",
             [](Runtime&, const Ptr<Geometry>& self, Geometry& other) { self->copy(other); });
    api.property(
        "viewport", "The viewport that it is in, or nil.",
        [](Runtime&, Geometry& self) { return viewport_of(self); },
        [](Runtime&, Geometry& self, const Ptr<Viewport>& viewport) { self.set_parent(viewport); });
    api.property(
        "capacity", "How many triangles it has. A new one has white corners at the origin.",
        [](Runtime&, Geometry& self) { return self.capacity(); },
        [](Runtime&, Geometry& self, int capacity) { self.set_capacity(capacity); });
    api.property(
        "bitmap", "Its texture, or nil for white.", [](Runtime&, Geometry& self) { return self.bitmap; },
        [](Runtime&, Geometry& self, Ptr<Bitmap> bitmap) { self.bitmap = std::move(bitmap); });
    api.property(
        "blend_type", "0 covers what is under it, 1 adds to that, 2 subtracts, and -1 replaces it.",
        [](Runtime&, Geometry& self) { return self.blend_type; },
        [](Runtime&, Geometry& self, int type) { self.blend_type = std::clamp(type, -1, 2); });
    api.acts("set_position(triangle, point, position)", "Places a corner, in pixels.",
             [](Runtime&, Geometry& self, int triangle, int point, VectorValue<3>& position) {
                 std::ranges::copy(position.value, self.vertex(triangle, point).position.begin());
             });
    api.acts("set_texcoord(triangle, point, texcoord)", "A corner's place on the bitmap, from 0, 0 to 1, 1.",
             [](Runtime&, Geometry& self, int triangle, int point, VectorValue<2>& texcoord) {
                 self.vertex(triangle, point).uv = texcoord.value;
             });
    api.acts("set_color(triangle, point, color)", "A corner's colour, which multiplies the bitmap's.",
             [](Runtime&, Geometry& self, int triangle, int point, ColorValue& color) {
                 const auto unit = [](double channel) {
                     return static_cast<float>(std::clamp(channel / 255, 0.0, 1.0));
                 };
                 const auto [red, green, blue, alpha] = color.value;
                 self.vertex(triangle, point).color = {unit(red), unit(green), unit(blue), unit(alpha)};
             });
}

void declare_effects(auto& api) {
    declare_effect(api);
    declare_geometry(api);
}

} // namespace molt::rgss
