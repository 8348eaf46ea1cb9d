#include "runtime/shader_inputs.h"

#include "draw/passes/services.h"
#include "runtime/engine.h"

namespace molt {

const ShaderInputs& shader_inputs(Engine& engine) {
    ShaderInputs& inputs = engine.gpu().effects.inputs;
    inputs.frame = engine.now().frame;
    inputs.time = engine.now().seconds;
    inputs.rate = engine.settings().rate;
    if (inputs.frame == 0) return inputs; // there has been no input, and there may be no screen yet

    const Input& input = engine.input();
    const Rect screen = engine.viewport().shown().rect();
    const Vec2 pixel = engine.viewport().game_to_pixels().point(input.mouse());
    inputs.see_mouse({pixel.x / screen.width, pixel.y / screen.height}, input.down("mouse:left"),
                     input.pressed("mouse:left"));
    return inputs;
}

} // namespace molt
