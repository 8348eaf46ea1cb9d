#include "gpu/shaders/slang/precompiled.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/install.h"
#include "files/files.h"
#include "gpu/shaders/strings.h"

namespace molt::gpu::slang {
namespace {

/// A file holds a line with the sources' hash, the WGSL, this, and the reflection.
constexpr std::string_view divider = "\n\f\n";

std::string path_for(const Sources& sources) {
    return fmt(".molt/slang/{}.txt", sources.main);
}

std::string first_line(const Sources& sources) {
    std::uint64_t hash = stable_hash("");
    for (const auto& [path, content] : sources.files)
        hash = stable_hash(content, stable_hash(fmt("{} {}", path, content.size()), hash));
    return fmt("{:016x}\n", hash);
}

/// Its #line marks name the temporary folder in which slangc ran.
std::string without_folders(std::string_view wgsl) {
    std::string result;
    while (!wgsl.empty()) {
        const std::string_view line = take_line(wgsl);
        if (trimmed(line).starts_with("#line ") && contains(line, copy_folder))
            result += fmt("{}\"{}{}\n", before(line, "\""), copy_folder, after(line, copy_folder));
        else
            result.append(line).push_back('\n');
    }
    return result;
}

} // namespace

std::pair<std::string, std::string> as_precompiled(const Sources& sources, const Output& output) {
    return {path_for(sources),
            fmt("{}{}{}{}", first_line(sources), without_folders(output.wgsl), divider, output.reflection)};
}

std::optional<Output> find_precompiled(const Files& game, const Sources& sources) {
    const std::string path = path_for(sources), content = game.exists(path) ? game.read(path) : "";
    if (content.starts_with(first_line(sources)))
        return Output{.wgsl = std::string(before(after(content, "\n"), divider)),
                      .reflection = std::string(after(content, divider))};
    if (packed_folder())
        fail("a packed game can't compile Slang, and this wasn't compiled when it was packed");
    return std::nullopt;
}

} // namespace molt::gpu::slang
