#pragma once

// The steps from glslang's SPIR-V to a module that WebGPU takes, in their order. `text` is what it was made
// from.

#include "gpu/shaders/glsl/spirv.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/unit.h"

#include <map>

namespace molt::gpu::glsl {

/// Rewrites what naga would misread, and refuses what it would abort on or WebGPU lacks.
void repair(Spirv& spirv, const ShaderText& text);

/// The other stage's side of the varyings.
struct Partner {
    std::span<const Varying> varyings;
    bool by_name_only = false; ///< An input that it has no output for is an error.
};

/// Makes every input and output a scalar or vector with a location, and lists them in `entry`. One that the
/// source gives no location takes that of its namesake in `partner`, or else the first that is free.
void connect_varyings(Spirv& spirv, const ShaderText& text, const Partner& partner, EntryPoint& entry);

/// The numbers in each plain uniform's initialiser, by the uniform's name.
using Initialisers = std::map<std::string, std::vector<Word>>;
void add_initialisers(const Spirv& spirv, const ShaderText& text, Initialisers& initialisers);

/// Whether it stores to a buffer.
[[nodiscard]] bool writes_buffers(const Spirv& spirv);

/// Numbers the bindings, and gives `unit` its module, its bindings and its overrides. It has its entry point.
void finish(Spirv& spirv, const ShaderText& text, const Initialisers& initialisers, bool read_only,
            Unit& unit);

} // namespace molt::gpu::glsl
