#include "api/effects.h"

namespace molt::api {

Effects& effects(Engine& engine) {
    Effects& all = engine.gpu().effects;
    ShaderInputs& inputs = all.inputs;
    inputs.frame = engine.now().frame;
    inputs.time = engine.now().seconds;
    inputs.rate = engine.settings().rate;
    if (inputs.frame == 0) return all; // there has been no input, and there may be no screen yet

    const Input& input = engine.input();
    const Rect screen = engine.viewport().shown().rect();
    const Vec2 pixel = engine.viewport().game_to_pixels().point(input.mouse());
    inputs.see_mouse({pixel.x / screen.width, pixel.y / screen.height}, input.down("mouse:left"),
                     input.pressed("mouse:left"));
    return all;
}

Effects& canvas_effects(Engine& engine) {
    (void)canvas(engine);
    return effects(engine);
}

} // namespace molt::api
