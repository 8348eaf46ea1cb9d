// What Molt reads of a shader before, and after, the compilers of others do.

#include "files/files.h"
#include "gpu/shaders/glsl/dialect.h"
#include "gpu/shaders/limits.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/wgsl/checks.h"
#include "gpu/shaders/wgsl/portable.h"
#include "gpu/shaders/wgsl/reader.h"
#include "gpu/shaders/wgsl/spelling.h"
#include "targets.h"

#include <algorithm>

namespace molt::fuzz {
namespace {

using gpu::ShaderText;

void require_same_lines(std::string_view before, std::string_view after) {
    require(std::ranges::count(before, '\n') == std::ranges::count(after, '\n'),
            "every line stays where it is");
}

/// The steps of `wgsl::compile`, less asking naga.
void read_declarations(const ShaderText& text, int rewritings) {
    using namespace gpu::wgsl;
    require(rewritings < 10, "rewriting comes to an end");
    const std::vector<gpu::Token> tokens = gpu::tokenize(text.text());
    check_nesting(text, tokens);
    check_features(text, tokens);
    const Syntax syntax(text, tokens);
    check_sizes(syntax);
    std::optional<ShaderText> next = with_constants_folded(syntax, tokens);
    if (!next) next = with_bindings_numbered(syntax, tokens);
    if (next) {
        read_declarations(*next, rewritings + 1);
        return;
    }
    check_for_gl(syntax);
    const gpu::Unit unit = read(text);
    require(unit.sites.size() == unit.bindings.size(), "each binding has its place in the text");
    for (const gpu::EntryPoint& entry : unit.entry_points)
        for (const std::size_t used : entry.bindings)
            require(used < unit.bindings.size(), "an entry point uses bindings that exist");
}

} // namespace

/// Whatever it includes is the same text again.
void wgsl(std::string_view bytes) {
    const Files none;
    std::set<std::string> asked_for;
    const gpu::ShaderFiles files(none, asked_for, [&](const std::string& path) {
        return path == "a.wgsl" || path == "b.wgsl" ? std::string(bytes) : none.read(path);
    });
    const ShaderText text(files, "a.wgsl");
    require_same_lines(text.text(), gpu::wgsl::portable(text.text()));
    read_declarations(gpu::wgsl::respelled(text), 0);
}

void glsl(std::string_view bytes) {
    const ShaderText text("a.frag", bytes);
    check_nesting(text, gpu::tokenize(text.text()));
    require_same_lines(text.text(), gpu::glsl::to_vulkan(text, gpu::Stage::Vertex, false).text());
    require_same_lines(text.text(), gpu::glsl::to_vulkan(text, gpu::Stage::Fragment, true).text());
}

} // namespace molt::fuzz
