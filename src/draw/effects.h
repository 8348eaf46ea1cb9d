#pragma once

#include "core/value.h"
#include "draw/effects/inputs.h"
#include "gpu/render_state.h"

#include <memory>

namespace molt {

class GpuServices;
class KeptValue;
class Sheet;
struct Image;
struct LoadedShader;
struct Placement;

/// A shader that has only a fragment stage, with a script's values for it. It reads a picture with straight
/// alpha, through the one texture that `bind` leaves out, and gives straight alpha.
struct Effect {
    const LoadedShader& shader;
    Value bind;
};

/// An effect that outlives the call that named it. It holds its shader and all that `bind` has in it, and
/// follows their reloads. It must go before `gpu` does.
class KeptEffect {
public:
    /// Copies `bind`. Throws if the shader is no effect, or if `bind` doesn't suit it.
    KeptEffect(GpuServices& gpu, Handle<LoadedShader> shader, Value bind);
    ~KeptEffect();
    KeptEffect(const KeptEffect&) = delete;
    KeptEffect& operator=(const KeptEffect&) = delete;

    [[nodiscard]] Effect get() const;

private:
    LoadedShader& shader_;
    std::unique_ptr<KeptValue> bind_;
};

/// Draws pictures through effects. All but `bind` need an active canvas, and follow its clip.
class Effects {
public:
    explicit Effects(GpuServices& gpu);
    ~Effects();

    /// What the shaders are told of time and the mouse. `api::effects` brings it up to date.
    ShaderInputs inputs;

    /// As `Images::draw`.
    void sprite(const Effect& effect, const Image& image, const Placement& placement, Color tint);
    /// Calls `body`, whose drawing goes to a layer of its own and from there through the effect.
    void group(const Effect& effect, FunctionRef<void()> body);
    /// Replaces what the canvas's target holds with what the effect makes of it.
    void screen(const Effect& effect);

    /// `Passes::bind` with a script's values, for any shader that draws. It fills in Shadertoy's uniforms,
    /// and gives a shader in that form its images the way up that it expects.
    Bindings& bind(const LoadedShader& shader, Value values);

    /// Call it once a second, to free what is no longer used.
    void age();

private:
    class Painter;
    [[nodiscard]] Painter& painter();

    GpuServices& gpu_;
    std::unique_ptr<Painter> painter_; ///< Made at first use.
};

} // namespace molt
