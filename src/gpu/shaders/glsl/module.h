#pragma once

// The C interface to the module that holds glslang and SPIRV-Tools. No exception crosses.

#include <cstddef>

extern "C" {

struct MoltGlslSource {
    int stage;        ///< 0 for vertex, 1 for fragment, 2 for compute.
    const char* name; ///< What messages and #line marks call it.
    const char* text;
};

struct MoltGlslCaller {
    void* self;
    /// Takes a result or, if the call is about to fail, glslang's messages.
    void (*give)(void* self, const void* bytes, std::size_t size);
    /// Fills in the name and text of the file that `from` includes. Both last until the call ends.
    bool (*include)(void* self, const char* name, const char* from, MoltGlslSource* found);
};

struct MoltGlslModule {
    /// Gives the text with its macros expanded. `preamble` holds directives that come before it.
    bool (*preprocess)(const MoltGlslSource* source, const char* preamble, const MoltGlslCaller* caller);
    /// Links the stages, and gives the SPIR-V of each in turn. It has line numbers, textures apart from their
    /// samplers, and only the locations and bindings that the source states.
    bool (*compile)(const MoltGlslSource* sources, std::size_t count, const MoltGlslCaller* caller);
};
}

/// The module's one export. Its number goes up with any change to this file's types.
inline constexpr const char* molt_glsl_entry_name = "molt_glsl_module_1";
/// The block that gathers plain uniforms.
inline constexpr const char* molt_glsl_plain_block = "MoltPlainUniforms";
