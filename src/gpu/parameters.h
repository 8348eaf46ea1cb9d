#pragma once

#include "gpu/shaders/shader_code.h"

#include <span>
#include <string_view>

namespace molt::gpu {

/// All that a program can be given, by name. It points into the `ShaderCode` that it was made from.
class Parameters {
public:
    static constexpr std::size_t max_slots = 64;
    /// Every device can give this many uniforms an offset with each call. Any more are bound where they lie.
    static constexpr std::size_t max_dynamic = 8;

    /// A binding that the program uses.
    struct Slot {
        const Binding* binding = nullptr;
        std::uint8_t stages = 0; ///< A bit for each `Stage`.
        bool dynamic = false;
    };

    /// A binding, or a member of a uniform struct at any depth. Its own members follow it, up to `end`.
    struct Parameter {
        std::string_view name;
        const Binding* binding = nullptr;
        const DataType* type = nullptr;
        std::uint32_t offset = 0;
        int slot = -1; ///< -1 if the program never reads it.
        int parent = -1;
        std::uint32_t index = 0, end = 0;
        bool required = false; ///< Never a struct, whose members may be.
    };

    Parameters() = default;
    /// `entries` are those of `code` that run together.
    Parameters(const ShaderCode& code, std::span<const EntryPoint* const> entries);

    /// By group, then index.
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    [[nodiscard]] std::span<const Parameter> all() const { return parameters_; }

    /// A binding, or else the one member of that name. Null if there is none, or several.
    [[nodiscard]] const Parameter* find(std::string_view name) const {
        for (const Name& known : names_)
            if (known.name == name) return &parameters_[known.index];
        return nullptr;
    }
    [[nodiscard]] const Parameter* member(const Parameter& of, std::string_view name) const;

    /// With the names of what it is in: "light.color".
    [[nodiscard]] std::string path(const Parameter& parameter) const;
    /// What the program reads, for messages: "tint, light { color, range }, picture".
    [[nodiscard]] std::string listing() const;

private:
    struct Name {
        std::string_view name;
        std::uint32_t index = 0;
    };

    void add(Parameter parameter, bool optional);
    void index_names();
    void list(const Parameter& parameter, std::string& out) const;

    std::vector<Slot> slots_;
    std::vector<Parameter> parameters_;
    std::vector<Name> names_;
};

/// As WGSL would write it: "vec3f", "array<f32, 4>".
[[nodiscard]] std::string describe(const DataType& type);
[[nodiscard]] std::string describe(Scalar scalar, std::uint32_t components);
/// With its article: "a depth texture".
[[nodiscard]] std::string describe(const Binding& binding);
[[nodiscard]] std::string_view describe(Dimension dimension);

} // namespace molt::gpu
