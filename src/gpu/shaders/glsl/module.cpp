#include "gpu/shaders/glsl/module.h"

#include "gpu/shaders/glsl/spirv.h"

#include <array>
#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <memory>
#include <span>
#include <spirv-tools/optimizer.hpp>

namespace {

/// Every file is read as this version. It takes nearly all that the others do, and glslang needs a tenth of a
/// second to prepare each version that it meets.
constexpr int version = 460;
constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgEnhanced |
                                                EShMsgSuppressWarnings | EShMsgRelaxSetBindingLimits);
constexpr std::array languages{EShLangVertex, EShLangFragment, EShLangCompute};

class Includer final : public glslang::TShader::Includer {
public:
    explicit Includer(const MoltGlslCaller& caller) : caller_(caller) {}

    IncludeResult* includeLocal(const char* name, const char* from, std::size_t) override {
        MoltGlslSource found{};
        if (!caller_.include(caller_.self, name, from, &found)) return nullptr;
        return new IncludeResult(found.name, found.text, std::strlen(found.text), nullptr);
    }

    IncludeResult* includeSystem(const char* name, const char* from, std::size_t depth) override {
        return includeLocal(name, from, depth);
    }

    void releaseInclude(IncludeResult* result) override { delete result; }

private:
    const MoltGlslCaller& caller_;
};

std::unique_ptr<glslang::TShader> make_shader(const MoltGlslSource& source) {
    const EShLanguage language = languages.at(source.stage);
    auto shader = std::make_unique<glslang::TShader>(language);
    shader->setStringsWithLengthsAndNames(&source.text, nullptr, &source.name, 1);
    shader->setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader->setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader->setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader->setEnvInputVulkanRulesRelaxed();
    shader->setGlobalUniformBlockName(molt_glsl_plain_block);
    // These only keep the parser from asking for numbers. Nothing is mapped until `mapIO`, which isn't
    // called.
    shader->setAutoMapBindings(true);
    shader->setAutoMapLocations(true);
    return shader;
}

bool refuse(const MoltGlslCaller& caller, std::string_view messages) {
    caller.give(caller.self, messages.data(), messages.size());
    return false;
}

bool preprocess(const MoltGlslSource* source, const char* preamble, const MoltGlslCaller* caller) try {
    const auto shader = make_shader(*source);
    shader->setPreamble(preamble);
    Includer includer(*caller);
    std::string text;
    if (!shader->preprocess(GetDefaultResources(), version, ECoreProfile, true, false, rules, &text,
                            includer))
        return refuse(*caller, shader->getInfoLog());
    caller->give(caller->self, text.data(), text.size());
    return true;
} catch (const std::exception& error) {
    return refuse(*caller, error.what());
}

/// naga can't pass a sampler that compares to a function, so such functions have to be inlined.
bool compares_in_function(std::span<const std::uint32_t> words) {
    bool has_parameters = false;
    for (std::size_t at = 5; at < words.size(); at += words[at] >> spv::WordCountShift) {
        const auto op = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
        if (op == spv::Op::OpFunction || op == spv::Op::OpFunctionParameter)
            has_parameters = op == spv::Op::OpFunctionParameter;
        if (has_parameters && molt::gpu::glsl::compares_depth(op)) return true;
    }
    return false;
}

bool give_spirv(const glslang::TIntermediate& stage, const MoltGlslCaller& caller) {
    std::vector<std::uint32_t> whole, split;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options{.generateDebugInfo = true};
    glslang::GlslangToSpv(stage, whole, &logger, &options);

    std::string messages = logger.getAllMessages();
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
    optimizer.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                                     const char* text) { messages.append(text) += '\n'; });
    if (compares_in_function(whole))
        optimizer.RegisterPass(spvtools::CreateDeadBranchElimPass())
            .RegisterPass(spvtools::CreateMergeReturnPass())
            .RegisterPass(spvtools::CreateInlineOpaquePass())
            .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
    optimizer.RegisterPass(spvtools::CreateSplitCombinedImageSamplerPass());
    spvtools::OptimizerOptions unchecked;
    unchecked.set_run_validator(false); // which would miss the locations
    if (!optimizer.Run(whole.data(), whole.size(), &split, unchecked)) return refuse(caller, messages);
    caller.give(caller.self, split.data(), split.size() * sizeof(std::uint32_t));
    return true;
}

bool compile(const MoltGlslSource* sources, std::size_t count, const MoltGlslCaller* caller) try {
    std::vector<std::unique_ptr<glslang::TShader>> shaders;
    glslang::TProgram program; // which must go before its shaders do
    for (const MoltGlslSource& source : std::span(sources, count)) {
        glslang::TShader& shader = *shaders.emplace_back(make_shader(source));
        if (!shader.parse(GetDefaultResources(), version, ECoreProfile, true, false, rules))
            return refuse(*caller, shader.getInfoLog());
        program.addShader(&shader);
    }
    if (!program.link(rules)) return refuse(*caller, program.getInfoLog());
    for (const auto& shader : shaders)
        if (!give_spirv(*program.getIntermediate(shader->getStage()), *caller)) return false;
    return true;
} catch (const std::exception& error) {
    return refuse(*caller, error.what());
}

} // namespace

#ifdef _WIN32
#define MOLT_EXPORT __declspec(dllexport)
#else
#define MOLT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" MOLT_EXPORT const MoltGlslModule* molt_glsl_module_1() {
    [[maybe_unused]] static const bool ready = glslang::InitializeProcess();
    static constexpr MoltGlslModule module{preprocess, compile};
    return &module;
}
