#include "gpu/shaders/compiler.h"

#include "core/error.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/wgsl/reader.h"

namespace molt::gpu {

struct ShaderCompiler::State {
    const Files& files;
};

ShaderCompiler::ShaderCompiler(const Files& files) : state_(std::make_unique<State>(files)) {}

ShaderCompiler::~ShaderCompiler() = default;

ShaderCode ShaderCompiler::compile(Device& device, std::span<const std::string> paths,
                                   std::set<std::string>& asked_for) {
    const ShaderFiles files(state_->files, asked_for);
    asked_for.insert(paths.begin(), paths.end());
    std::vector<Unit> units;
    std::string name;
    for (const std::string& path : paths) {
        if (!path.ends_with(".wgsl")) fail("{}: a shader's name ends in .wgsl", path);
        units.push_back(wgsl::compile(device, ShaderText(files, path)));
        name += name.empty() ? path : " + " + path;
    }
    ShaderCode code = link(std::move(units));
    code.name = name;
    return code;
}

ShaderCode builtin_shader(std::string_view name, std::string_view wgsl) {
    ShaderCode code = link({wgsl::read(ShaderText(name, wgsl))});
    code.name = name;
    return code;
}

} // namespace molt::gpu
