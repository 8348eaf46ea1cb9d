#pragma once

// Turns the GLSL of OpenGL, WebGL and Shadertoy into the GLSL of Vulkan, which is what glslang reads.

#include "gpu/shaders/shader_code.h"
#include "gpu/shaders/shader_text.h"

namespace molt::gpu::glsl {

/// A uniform's initialiser moves to a global variable, whose name is the uniform's after this.
inline constexpr std::string_view initial_prefix = "molt_initial_";

/// `text` is preprocessed. Every line stays where it is.
[[nodiscard]] ShaderText to_vulkan(const ShaderText& text, Stage stage, bool shadertoy);

/// What comes after a file in Shadertoy's form, and the macros that come before it.
extern const std::string_view shadertoy_main, shadertoy_defines;

/// `text` with the names that `to_vulkan` had to change as the user wrote them.
[[nodiscard]] std::string users_name(std::string_view text);

} // namespace molt::gpu::glsl
