#include "api/effects.h"

#include "runtime/shader_inputs.h"

namespace molt::api {

Effects& effects(Engine& engine) {
    (void)shader_inputs(engine);
    return engine.gpu().effects;
}

Effects& canvas_effects(Engine& engine) {
    (void)canvas(engine);
    return effects(engine);
}

} // namespace molt::api
