#include "gpu/shaders/compiler.h"

#include "core/error.h"
#include "core/utf8.h"
#include "gpu/device.h"
#include "gpu/shaders/compile_files.h"
#include "gpu/shaders/gl_layout.h"
#include "gpu/shaders/glsl/glsl.h"
#include "gpu/shaders/glsl/glslang.h"
#include "gpu/shaders/shader_files.h"
#include "gpu/shaders/slang/slang.h"
#include "gpu/shaders/slang/slangc.h"
#include "gpu/shaders/strings.h"
#include "gpu/shaders/wgsl/reader.h"
#include "gpu/shaders/wgsl/spelling.h"

namespace molt::gpu {
namespace {

std::string_view extension_of(std::string_view path) {
    return path.substr(std::min(path.rfind('.'), path.size()));
}

void append(std::vector<Unit>& units, std::vector<Unit> more) {
    std::ranges::move(more, std::back_inserter(units));
}

} // namespace

struct ShaderCompiler::State {
    const Files& files;
};

ShaderCompiler::ShaderCompiler(const Files& files) : state_(std::make_unique<State>(files)) {}

ShaderCompiler::~ShaderCompiler() = default;

ShaderCode ShaderCompiler::compile(Device& device, std::span<const std::string> paths,
                                   std::set<std::string>& asked_for) {
    asked_for.insert(paths.begin(), paths.end());
    return compile_files(device, ShaderFiles(state_->files, asked_for), paths);
}

ShaderCode compile_files(Device& device, const ShaderFiles& files, std::span<const std::string> paths) {
    std::vector<Unit> units;
    std::vector<std::string> slang_paths, glsl_paths;
    std::string name;
    for (const std::string& path : paths) {
        name += name.empty() ? path : " + " + path;
        if (extension_of(path) == ".wgsl")
            units.push_back(wgsl::compile(device, wgsl::respelled(ShaderText(files, path))));
        else if (extension_of(path) == ".slang")
            slang_paths.push_back(path);
        else if (is_one_of(extension_of(path), ".vert .frag .comp .glsl"))
            glsl_paths.push_back(path);
        else
            fail("{}: a shader's name ends in .wgsl or .slang, or for GLSL in .vert, .frag, .comp or .glsl",
                 path);
    }
    append(units, slang::compile(device, files, slang_paths));
    // GLSL is last, since it alone may leave its locations to the other stage.
    if (!glsl_paths.empty()) {
        std::vector<EntryPoint> others;
        for (const Unit& unit : units)
            others.insert(others.end(), unit.entry_points.begin(), unit.entry_points.end());
        append(units, glsl::compile(device, files, glsl_paths, others));
    }
    ShaderCode code = link(std::move(units));
    code.name = name;
    if (device.adapter().info.backend == Backend::Gl) adapt_to_gl(code);
    return code;
}

ShaderCode builtin_shader(std::string_view name, std::string_view wgsl) {
    ShaderCode code = link({wgsl::read(ShaderText(name, wgsl))});
    code.name = name;
    return code;
}

void check_glsl_module() {
    glsl::load_glslang();
}

std::string slangc_path() {
    return to_utf8(slang::find_slangc());
}

} // namespace molt::gpu
