#pragma once

namespace molt {

class Engine;
struct ShaderInputs;

/// What the engine's effects are told of time and the mouse, brought up to date.
[[nodiscard]] const ShaderInputs& shader_inputs(Engine& engine);

} // namespace molt
