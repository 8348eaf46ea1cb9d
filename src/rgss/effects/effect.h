#pragma once

#include "gpu/parameters.h"
#include "gpu/render_state.h"
#include "rgss/object.h"

#include <optional>
#include <variant>

namespace molt::rgss {

class Bitmap;
struct EffectShader;

/// A shader, with a script's values for it. shading.h draws with one.
class Effect final : public Object {
public:
    using Parameter = gpu::Parameters::Parameter;

    /// A slot of set 2, or a name.
    using Key = std::variant<int, std::string>;
    /// For a uniform, in order, with none of the gaps that its layout has.
    struct Numbers {
        std::vector<double> all;
        bool color = false; ///< Whether the last of four may be dropped.
    };
    /// For a uniform block, as the shader lays it out. It is cut or padded to fit.
    using Block = std::vector<std::byte>;
    /// A null bitmap is white.
    using Value = std::variant<Numbers, Block, Ptr<Bitmap>, gpu::SamplerState>;

    explicit Effect(Runtime& runtime) : runtime_(runtime) {}

    /// For `initialize`. Each stage is GLSL, or the name of a file of it.
    void start(const std::optional<std::string>& vertex, const std::string& fragment,
               std::string_view blend_states);
    void copy(const Effect& other);

    /// Throws if it has not been started.
    [[nodiscard]] const EffectShader& shader() const;
    /// Counts only with a vertex stage.
    [[nodiscard]] const gpu::BlendState& blend() const { return blend_; }

    /// Throws unless the shader has a place for it. Once the shader has been edited it warns instead, since
    /// the script was written for an earlier one.
    void set(Key key, Value value);
    /// Takes back the numbers or the bitmap that `name` was given.
    void unset(const std::string& name);
    /// Visits what has been set, oldest first, with each parameter that it is for and that the shader reads.
    void each_value(FunctionRef<void(const Parameter& parameter, const Value& value)> visit);

    void each_held(Visit visit) const override;

private:
    struct Setting {
        Key key;
        Value value;
        std::vector<const Parameter*> parameters;
        int edits = 0; ///< Of the shader, when those were found.
    };

    void resolve(Setting& setting) const;

    Runtime& runtime_;
    std::shared_ptr<const EffectShader> shader_;
    gpu::BlendState blend_;
    std::vector<Setting> settings_;
};

} // namespace molt::rgss
