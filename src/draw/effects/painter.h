#pragma once

#include "draw/draw_list.h"
#include "draw/effects.h"
#include "draw/effects/pictures.h"

namespace molt {

/// The shader's program. Throws unless it has only a fragment stage.
[[nodiscard]] const std::shared_ptr<gpu::Program>& effect_program(const LoadedShader& shader);
/// The name of the texture that stands for the picture, once a script's values are set; empty if the
/// shader reads none. Throws if it could be several.
[[nodiscard]] std::string_view picture_name(const Bindings& bindings);

/// Records the passes that put one picture through one effect.
class Effects::Painter {
public:
    Painter(GpuServices& gpu, const ShaderInputs& inputs);

    /// `replacing` is for a picture that is the target's own, whose shape a Shadertoy needn't keep.
    void paint(const Effect& effect, const Picture& picture, const Cover& cover, bool replacing = false);
    /// Paints the image that `draw` would have put on the canvas, where and as it would have landed.
    void paint_instead(const Effect& effect, FunctionRef<void()> draw);
    /// See `Effects::bind`.
    Bindings& bind(const LoadedShader& shader, Value values);

    void age();

private:
    /// Runs the game's shader over `cover`, in the current pass.
    void shade(const Effect& effect, const std::shared_ptr<Sheet>& straight, const Cover& cover,
               const gpu::BlendState& blend, const Affine& to_picture);

    GpuServices& gpu_;
    const ShaderInputs& inputs_;
    EffectStages stages_;
    PictureCopies copies_;
    DrawList aside_;
};

} // namespace molt
