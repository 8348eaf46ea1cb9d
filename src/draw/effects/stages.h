#pragma once

#include "draw/passes/passes.h"

namespace molt {

/// Where a picture lands, and how.
struct Cover {
    /// Its top left, top right and bottom left, in clip space. By default, all of the target.
    std::array<Vec2, 3> corners{{{-1, 1}, {1, 1}, {-1, -1}}};
    Color tint = white;
    gpu::Blend blend = gpu::Blend::Alpha;
    std::optional<gpu::Filter> filter; ///< Of the samplers that are left out, if not the game's.
};

/// The programs of effects.wgsl, and those that join its vertex stage to a game's fragment stage.
class EffectStages {
public:
    explicit EffectStages(Passes& passes);

    /// Starts a call of one of effects.wgsl's fragment stages.
    Bindings& bind(std::string_view fragment);
    /// The program to draw an effect with, in place of its own `full_screen`.
    [[nodiscard]] std::shared_ptr<gpu::Program> placed(const std::shared_ptr<gpu::Program>& full_screen,
                                                       const gpu::Program::Constants& constants);
    /// Ends a call of either kind. `blend` counts, and not the cover's.
    void draw(const Cover& cover = {}, const gpu::BlendState& blend = {});
    /// Calls `body` in a pass of its own onto `sheet`, which starts transparent.
    void draw_onto(const std::shared_ptr<Sheet>& sheet, FunctionRef<void()> body);

    /// Frees the programs whose shaders have been reloaded or freed.
    void prune();

private:
    struct Placed {
        std::weak_ptr<gpu::Program> full_screen; ///< `program` holds it.
        std::shared_ptr<gpu::Program> program;
    };

    Passes& passes_;
    std::shared_ptr<const gpu::ShaderCode> code_;
    std::map<std::string_view, std::shared_ptr<gpu::Program>> own_;
    std::map<const gpu::Program*, Placed> placed_;
};

} // namespace molt
