#pragma once

// Refuses what would overflow a stack, in our readers, glslang or naga, or keep a driver busy for minutes.
// docs/shader-languages.md lists the limits.

#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/tokens.h"

#include <cstdint>

namespace molt::gpu {

/// For a shader with all that it includes. The error names no place.
void check_whole(std::size_t files, std::size_t bytes);

/// For text that a preprocessor has yet to see.
void check_brackets(const ShaderText& text);

/// Bounds the depth of any tree that is parsed from `tokens`.
void check_nesting(const ShaderText& text, std::span<const Token> tokens);

/// A declaration, and the others that it names, as often as it does.
struct Dependent {
    int line = 0;
    bool is_function = true;
    std::vector<std::size_t> uses;
};

void check_chains(std::span<const Dependent> declarations, const ShaderText& text);

/// How much there is to a type. The counts are real so that they can't wrap.
struct Extent {
    double numbers = 0;
    double members = 0; ///< At every level, with an array's elements as one.
    int depth = 0;

    [[nodiscard]] Extent array(std::uint32_t count) const {
        return {numbers * count, members + 1, depth + 1};
    }
    void add_member(const Extent& member);
};

void check_type(const Extent& extent, const ShaderText& text, int line);
/// For the type of something that is not in a buffer.
void check_value(const Extent& extent, const ShaderText& text, int line);

} // namespace molt::gpu
