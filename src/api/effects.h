#pragma once

#include "api/gpu_options.h"
#include "draw/effects.h"

namespace molt::api {

/// The game's effects, with their inputs brought up to date.
[[nodiscard]] Effects& effects(Engine& engine);

/// Starts a draw with a script's values. Only a shader that needs what Shadertoy gives takes the long way.
inline void bind_for_draw(Engine& engine, const LoadedShader& shader, Value values) {
    const std::shared_ptr<gpu::Program>& program = shader.render.get();
    if (!program->code().shadertoy) {
        Bindings& bindings = engine.gpu().passes.bind(program);
        engine.gpu().set_values(bindings, values);
        if (bindings.has_all_uniforms()) return;
    }
    effects(engine).bind(shader, values);
}

/// `effects`, for a call that needs somewhere to draw.
[[nodiscard]] Effects& canvas_effects(Engine& engine);

void declare_effects(auto& api) {
    api.module("gfx");
    api.acts(
        "effect(shader, bind, fn)",
        "Calls `fn`, and draws all that it draws as one picture, through a fragment shader. The picture is "
        "the texture that `bind` leaves out.",
        [](Engine& e, Ref<LoadedShader> shader, Value bind, Callback fn) {
            canvas_effects(e).group({*shader, bind}, fn);
        });
    api.acts("sprite_effect(shader, bind, image, x, y, rotation, scale_x, scale_y, color, opacity)",
             "`gfx.sprite`, through a fragment shader. The image is the texture that `bind` leaves out.",
             [](Engine& e, Ref<LoadedShader> shader, Value bind, Ref<Image> image, float x, float y,
                MaybeFloat rotation, MaybeFloat scale_x, MaybeFloat scale_y, MaybeColor color,
                MaybeFloat opacity) {
                 const float across = scale_x.value_or(1);
                 canvas_effects(e).sprite({*shader, bind}, *image,
                                          {{x, y}, rotation.value_or(0), {across, scale_y.value_or(across)}},
                                          paint(color, opacity));
             });
    api.acts(
        "screen_effect(shader, bind)",
        "Replaces all that has been drawn so far with what a fragment shader makes of it.",
        [](Engine& e, Ref<LoadedShader> shader, Value bind) { canvas_effects(e).screen({*shader, bind}); });
}

} // namespace molt::api
