#pragma once

#include "gpu/program.h"
#include "rgss/effects/slots.h"
#include "rgss/runtime.h"

namespace molt::rgss {

/// An effect's GLSL, compiled. Effects that were made from the same share one.
struct EffectShader {
    /// Each is GLSL, or the name of a file of it.
    std::optional<std::string> vertex;
    std::string fragment;
    std::set<std::string> files; ///< Those, and what they include.

    std::shared_ptr<gpu::Program> program;
    std::vector<Slot> slots;
    bool has_vertex_stage = false;
    int edits = 0; ///< How often a save has replaced the three above.
};

/// Compiles effects' shaders, and again when their files are saved.
class EffectShaders final : public Part {
public:
    explicit EffectShaders(Runtime& runtime) : runtime_(runtime) {}

    /// A failure names the file and line, and is not cached.
    [[nodiscard]] std::shared_ptr<const EffectShader> load(const std::optional<std::string>& vertex,
                                                           const std::string& fragment);

    bool file_saved(const std::string& path) override;

private:
    /// After a failure it has only gained files.
    void compile(EffectShader& shader) const;

    Runtime& runtime_;
    std::vector<std::shared_ptr<EffectShader>> shaders_;
};

} // namespace molt::rgss
