#include "rgss/effects/shaders.h"

#include "draw/passes/services.h"
#include "gpu/shaders/compile_files.h"
#include "rgss/effects/mesh.h"
#include "rgss/files/paths.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

using gpu::Stage;

/// Beyond this many, the shaders that no effect has are let go.
constexpr std::size_t most_kept = 64;

/// The texts that one compilation has read, by path.
using Texts = std::map<std::string, std::string>;

/// The path by which the compiler is to know a stage. GLSL itself gets one that no file on Windows has.
std::string path_for(std::string given, std::string_view extension, Texts& texts) {
    if (given.find_first_of("\n;") != std::string::npos || given.ends_with('}'))
        return texts.emplace(fmt("<string>{}", extension), std::move(given)).first->first;
    if (!given.ends_with(extension) && !given.ends_with(".glsl"))
        fail("\"{}\" is neither GLSL nor the name of a {} or .glsl file", given, extension);
    std::ranges::replace(given, '\\', '/');
    return given;
}

gpu::Program::Entry entry_of(const std::shared_ptr<const gpu::ShaderCode>& code, Stage stage) {
    const auto found = std::ranges::find(code->entry_points, stage, &gpu::EntryPoint::stage);
    return {code, found == code->entry_points.end() ? nullptr : &*found};
}

/// Refuses now what could otherwise fail only in the middle of a frame.
void check(const gpu::Program& program) {
    const gpu::EntryPoint &vertex = *program.entry(Stage::Vertex),
                          &fragment = *program.entry(Stage::Fragment);
    for (const gpu::Varying& input : vertex.inputs)
        if (input.location > 2 || input.scalar != gpu::Scalar::F32 ||
            std::ranges::count(vertex.inputs, input.name, &gpu::Varying::name) > 1)
            fail("{}: nothing feeds \"{}\"; a vertex has a vec4 position, a vec2 texture coordinate and a "
                 "vec4 "
                 "colour, at the locations 0 to 2",
                 vertex.where, input.name);
    const std::span outputs(fragment.outputs);
    if (outputs.size() != 1 || outputs[0].location != 0 || outputs[0].scalar != gpu::Scalar::F32 ||
        outputs[0].components != 4 || fragment.writes_depth)
        fail("{}: an effect must give one vec4, at location 0, and no depth", fragment.where);
    for (const gpu::Parameters::Slot& slot : program.parameters().slots()) {
        using enum gpu::Binding::Kind;
        const gpu::Binding& binding = *slot.binding;
        const bool flat = binding.dimension == gpu::Dimension::Flat && binding.texel == gpu::Texel::Float &&
                          !binding.multisampled && !binding.comparison;
        if (binding.kind == Storage || binding.kind == StorageTexture || !flat)
            fail("{}: \"{}\" is {}; an effect can have uniforms, 2D textures of colours and their samplers",
                 program.name(), binding.name, describe(binding));
    }
}

} // namespace

void EffectShaders::compile(EffectShader& shader) const {
    Texts texts;
    std::vector<std::string> paths;
    if (shader.vertex) paths.push_back(path_for(*shader.vertex, ".vert", texts));
    paths.push_back(path_for(shader.fragment, ".frag", texts));
    std::set<std::string> asked_for;
    const gpu::ShaderFiles files(runtime_.engine().files(), asked_for, [&](const std::string& path) {
        if (const auto known = texts.find(path); known != texts.end()) return known->second;
        const Paths::File file = runtime_.part<Paths>().read(path, Paths::Use::Exact).value_or(Paths::File());
        shader.files.insert(file.path);
        return texts[path] = file.bytes;
    });

    gpu::Device& device = runtime_.engine().gpu().passes.device();
    const auto code = std::make_shared<const gpu::ShaderCode>(gpu::compile_files(device, files, paths));
    const gpu::Program::Entry vertex = entry_of(code, Stage::Vertex),
                              fragment = entry_of(code, Stage::Fragment);
    if (!fragment.point) fail("{}: an effect needs a fragment stage", code->name);
    if (vertex.point && code->shadertoy) fail("{}: a mainImage can't go with a vertex stage", code->name);
    auto program = std::make_shared<gpu::Program>(
        vertex.point ? vertex : runtime_.part<Meshes>().vertex_stage(), fragment);
    check(*program);
    program->try_out(device);

    std::vector<Slot> slots;
    for (const auto& [path, text] : texts) find_slots(files.read(path), program->parameters(), slots);
    shader.program = std::move(program);
    shader.slots = std::move(slots);
    shader.has_vertex_stage = vertex.point != nullptr;
}

std::shared_ptr<const EffectShader> EffectShaders::load(const std::optional<std::string>& vertex,
                                                        const std::string& fragment) {
    for (const std::shared_ptr<EffectShader>& shader : shaders_)
        if (shader->vertex == vertex && shader->fragment == fragment) return shader;
    auto shader = std::make_shared<EffectShader>(EffectShader{vertex, fragment});
    compile(*shader);
    if (shaders_.size() >= most_kept)
        std::erase_if(shaders_, [](const auto& each) { return each.use_count() == 1; });
    return shaders_.emplace_back(std::move(shader));
}

bool EffectShaders::file_saved(const std::string& path) {
    bool used = false;
    std::string problem;
    for (const std::shared_ptr<EffectShader>& shader : shaders_) {
        if (!shader->files.contains(path)) continue;
        used = true;
        try {
            compile(*shader);
            ++shader->edits;
        } catch (const Error& error) {
            problem = error.what();
        }
    }
    if (!problem.empty()) throw Error(problem);
    return used;
}

} // namespace molt::rgss
