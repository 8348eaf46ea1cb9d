#include "gpu/parameters.h"

#include "core/error.h"

#include <algorithm>

namespace molt::gpu {
namespace {

bool is_padding(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789_") + 1);
    return name.starts_with('_') || name.starts_with("/*") || stem == "pad" || stem == "padding";
}

} // namespace

Parameters::Parameters(const ShaderCode& code, std::span<const EntryPoint* const> entries) {
    for (const EntryPoint* entry : entries) {
        for (const std::size_t used : entry->bindings) {
            const Binding* binding = &code.bindings[used];
            auto slot = std::ranges::find(slots_, binding, &Slot::binding);
            if (slot == slots_.end()) slot = slots_.insert(slot, {binding});
            slot->stages |= static_cast<std::uint8_t>(1 << static_cast<int>(entry->stage));
        }
    }
    if (slots_.size() > max_slots)
        fail("{}: a shader can use {} bindings, and this uses {}", code.name, max_slots, slots_.size());
    std::ranges::sort(slots_, {},
                      [](const Slot& slot) { return std::pair(slot.binding->group, slot.binding->index); });
    std::size_t uniforms = 0;
    for (Slot& slot : slots_)
        slot.dynamic = slot.binding->kind == Binding::Kind::Uniform && uniforms++ < max_dynamic;

    for (const Binding& binding : code.bindings) {
        const auto slot = std::ranges::find(slots_, &binding, &Slot::binding);
        add({.name = binding.name,
             .binding = &binding,
             .type = &binding.type,
             .slot = slot == slots_.end() ? -1 : static_cast<int>(slot - slots_.begin())},
            binding.kind == Binding::Kind::Sampler);
    }
    index_names();
}

void Parameters::add(Parameter parameter, bool optional) {
    const bool has_members =
        parameter.binding->kind == Binding::Kind::Uniform && parameter.type->kind == DataType::Kind::Struct;
    parameter.index = static_cast<std::uint32_t>(parameters_.size());
    parameter.required = parameter.slot >= 0 && !optional && !has_members;
    parameters_.push_back(parameter);
    if (has_members)
        for (const Member& member : parameter.type->members)
            add({member.name, parameter.binding, &member.type, parameter.offset + member.offset,
                 parameter.slot, static_cast<int>(parameter.index)},
                optional || member.optional || is_padding(member.name));
    parameters_[parameter.index].end = static_cast<std::uint32_t>(parameters_.size());
}

void Parameters::index_names() {
    // A name goes to the parameter with the best claim to it, unless two have as good a one.
    struct Claim {
        Name name;
        int strength = 0;
    };
    std::vector<Claim> claims;
    for (const Parameter& p : parameters_) {
        const bool outermost = p.parent < 0 || parameters_[static_cast<std::size_t>(p.parent)].name.empty();
        const int read = p.slot >= 0 ? 2 : 0;
        if (!p.name.empty()) claims.push_back({{p.name, p.index}, read + (outermost ? 1 : 0)});
        if (p.parent < 0 && !p.binding->alias.empty()) claims.push_back({{p.binding->alias, p.index}, read});
    }
    std::ranges::stable_sort(claims, {},
                             [](const Claim& claim) { return std::pair(claim.name.name, -claim.strength); });
    for (std::size_t i = 0; i < claims.size(); ++i) {
        const auto& [name, strength] = claims[i];
        if (i > 0 && claims[i - 1].name.name == name.name) continue;
        const bool tied = i + 1 < claims.size() && claims[i + 1].name.name == name.name &&
                          claims[i + 1].strength == strength;
        if (!tied || parameters_[name.index].slot < 0) names_.push_back(name);
    }
}

const Parameters::Parameter* Parameters::member(const Parameter& of, std::string_view name) const {
    for (std::uint32_t i = of.index + 1; i < of.end; i = parameters_[i].end)
        if (parameters_[i].name == name) return &parameters_[i];
    return nullptr;
}

std::string Parameters::path(const Parameter& parameter) const {
    const std::string outer =
        parameter.parent < 0 ? "" : path(parameters_[static_cast<std::size_t>(parameter.parent)]);
    return outer + (outer.empty() ? "" : ".") + std::string(parameter.name);
}

void Parameters::list(const Parameter& parameter, std::string& out) const {
    if (parameter.name.starts_with("/*")) return; // where glslang has taken a texture out of a struct
    const bool named = !parameter.name.empty(), has_members = parameter.end > parameter.index + 1;
    if (named) out.append(out.empty() || out.ends_with("{ ") ? "" : ", ").append(parameter.name);
    if (named && has_members) out += " { ";
    for (std::uint32_t i = parameter.index + 1; i < parameter.end; i = parameters_[i].end)
        list(parameters_[i], out);
    if (named && has_members) out += " }";
}

std::string Parameters::listing() const {
    std::string out;
    for (std::size_t i = 0; i < parameters_.size(); i = parameters_[i].end)
        if (parameters_[i].slot >= 0) list(parameters_[i], out);
    return out.empty() ? "no bindings" : out;
}

std::string describe(Scalar scalar, std::uint32_t components) {
    constexpr std::array<std::string_view, 5> names{"f32", "i32", "u32", "f16", "u16"};
    const std::string_view name = names[static_cast<std::size_t>(scalar)];
    return components == 1 ? std::string(name)
                           : fmt("vec{}{}", components, scalar == Scalar::F16 ? 'h' : name[0]);
}

std::string describe(const DataType& type) {
    if (type.kind == DataType::Kind::Struct) return "struct";
    if (type.kind == DataType::Kind::Array) {
        const std::string element = describe(type.members[0].type);
        return type.count == 0 ? fmt("array<{}>", element) : fmt("array<{}, {}>", element, type.count);
    }
    if (type.columns == 1) return describe(type.scalar, type.rows);
    return fmt("mat{}x{}{}", type.columns, type.rows, type.scalar == Scalar::F16 ? 'h' : 'f');
}

std::string_view describe(Dimension dimension) {
    constexpr std::array<std::string_view, 6> names{"2D", "cube", "2D array", "3D", "1D", "cube array"};
    return names[static_cast<std::size_t>(dimension)];
}

std::string describe(const Binding& binding) {
    constexpr std::array<std::string_view, 4> texels{"", " of depth", " of signed integers",
                                                     " of unsigned integers"};
    switch (binding.kind) {
    case Binding::Kind::Uniform: return "a uniform " + describe(binding.type);
    case Binding::Kind::Storage: return "a storage buffer";
    case Binding::Kind::Sampler: return "a sampler";
    case Binding::Kind::StorageTexture:
        return fmt("a {} storage texture of {}", describe(binding.dimension), binding.storage_format);
    default:
        return fmt("a {}{} texture{}", binding.multisampled ? "multisampled " : "",
                   describe(binding.dimension), texels[static_cast<std::size_t>(binding.texel)]);
    }
}

} // namespace molt::gpu
