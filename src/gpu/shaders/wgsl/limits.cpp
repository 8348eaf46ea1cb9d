#include "gpu/shaders/wgsl/limits.h"

#include "core/error.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu::wgsl {
namespace {

constexpr int max_chain = 1000;

} // namespace

void check_limits(const ShaderText& text, std::span<const Token> tokens) {
    int chain = 0;
    for (const Token& token : tokens) {
        if (token == ";" || token == "{") chain = 0;
        if (token.kind == Token::Kind::Symbol && !is_one_of(token.text, ", ( ) -") && ++chain > max_chain)
            text.fail_at(token.text, "this expression is too long; split it with `let`");
        if (token == "binding_array")
            text.fail_at(token.text, "arrays of textures or samplers aren't supported");
    }
}

} // namespace molt::gpu::wgsl
