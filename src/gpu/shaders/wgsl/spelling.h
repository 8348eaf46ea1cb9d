#pragma once

#include "gpu/shaders/wgsl/syntax.h"

namespace molt::gpu::wgsl {

/// Writes in another way what is valid WGSL but naga 27 refuses. Every line stays where it is.
[[nodiscard]] ShaderText respelled(const ShaderText& text);

/// naga can't work out `normalize` and the like in a constant. This writes their values in a module's
/// declarations, and makes a `let` of such a constant in a function. It gives nothing if there are none.
[[nodiscard]] std::optional<ShaderText> with_constants_folded(const Syntax& syntax,
                                                              std::span<const Token> tokens);

/// Whether it is a buffer, a texture or a sampler.
[[nodiscard]] bool is_resource(const Syntax& syntax, const Declaration& declaration);

/// Everything is bound by name, so `@group` and `@binding` may be left out. This writes free numbers in their
/// place. It gives nothing if none is missing.
[[nodiscard]] std::optional<ShaderText> with_bindings_numbered(const Syntax& syntax,
                                                               std::span<const Token> tokens);

} // namespace molt::gpu::wgsl
