#include "gpu/direct/pipelines.h"

#include "core/error.h"
#include "core/suggest.h"
#include "gpu/direct/native.h"
#include "gpu/shaders/clean_text.h"
#include "gpu/shaders/shader_text.h"
#include "gpu/shaders/wgsl/reader.h"
#include "gpu/shaders/wgsl/spelling.h"

namespace molt::gpu::direct {
namespace {

using Descriptor = RenderPipelineDescriptor;

constexpr std::size_t max_code_size = 4 << 20;
constexpr std::uint32_t max_stride = 2048;

WGPUPipelineLayout handle_of(const std::shared_ptr<PipelineLayout>& layout) {
    return layout ? layout->handle.get() : nullptr;
}

WGPUBlendComponent to_native(const Descriptor::BlendRule& rule) {
    const auto factor = [](std::uint32_t given, WGPUBlendFactor usual) {
        return given == 0 ? usual : as<WGPUBlendFactor>(Choice::BlendFactor, given);
    };
    return {as<WGPUBlendOperation>(Choice::BlendOperation, rule.operation),
            factor(rule.source, WGPUBlendFactor_One), factor(rule.target, WGPUBlendFactor_Zero)};
}

WGPUStencilFaceState to_native(const Descriptor::StencilFace& face) {
    const auto operation = [](std::uint32_t given) {
        return as<WGPUStencilOperation>(Choice::StencilOperation, given);
    };
    return {as<WGPUCompareFunction>(Choice::CompareFunction, face.compare), operation(face.fail),
            operation(face.depth_fail), operation(face.pass)};
}

WGPUDepthStencilState to_native(const Descriptor::DepthStencil& state) {
    if (state.write && !texel_info(state.format).depth)
        fail("depth can't be written to a format that has none");
    return {.format = as<WGPUTextureFormat>(Choice::TextureFormat, state.format),
            .depthWriteEnabled = state.write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
            .depthCompare = as<WGPUCompareFunction>(Choice::CompareFunction, state.compare),
            .stencilFront = to_native(state.front),
            .stencilBack = to_native(state.back),
            .stencilReadMask = state.read_mask,
            .stencilWriteMask = state.write_mask,
            .depthBias = state.bias,
            .depthBiasSlopeScale = finite("the slope scale", state.slope_scale),
            .depthBiasClamp = finite("the bias clamp", state.bias_clamp)};
}

/// The layouts point into the attributes.
struct VertexBuffers {
    std::array<std::vector<WGPUVertexAttribute>, max_vertex_slots> attributes;
    std::array<WGPUVertexBufferLayout, max_vertex_slots> layouts{};

    explicit VertexBuffers(const Descriptor& descriptor) {
        for (const Descriptor::Attribute& given : descriptor.attributes) {
            check_range("an attribute's offset", given.offset, 0, max_stride);
            attributes.at(given.slot)
                .push_back(
                    {as<WGPUVertexFormat>(Choice::VertexFormat, given.format), given.offset, given.location});
        }
        for (std::size_t i = 0; i < descriptor.slots.size(); ++i) {
            const Descriptor::Slot& slot = descriptor.slots[i];
            check_range("a vertex buffer's stride", slot.stride, 0, max_stride);
            layouts.at(i) = {as<WGPUVertexStepMode>(Choice::VertexStepMode, slot.step_mode), slot.stride,
                             attributes[i].size(), attributes[i].data()};
        }
    }
};

/// The states point into the blends.
struct ColorTargets {
    std::array<WGPUBlendState, max_attachments> blends{};
    std::array<WGPUColorTargetState, max_attachments> states{};

    explicit ColorTargets(const Descriptor& descriptor) {
        for (std::size_t i = 0; i < descriptor.targets.size(); ++i) {
            const Descriptor::Target& target = descriptor.targets[i];
            if (target.blend) blends.at(i) = {to_native((*target.blend)[0]), to_native((*target.blend)[1])};
            states.at(i) = {.format = as<WGPUTextureFormat>(Choice::TextureFormat, target.format),
                            .blend = target.blend ? &blends[i] : nullptr,
                            .writeMask = native(Choice::ColorWriteMask, target.write_mask)};
        }
    }
};

} // namespace

ShaderModule::ShaderModule(const SharedContext& context, const ShaderModuleDescriptor& descriptor)
    : Resource(context), usual_entry(descriptor.entry_point) {
    if (descriptor.code.empty()) fail_missing("code");
    check_range("the size of a shader's code", descriptor.code.size(), 1, max_code_size);
    const std::string label = descriptor.label.empty() ? "shader" : clean_text(descriptor.label);
    Unit unit = wgsl::compile(device(), wgsl::respelled(ShaderText(label, clean_text(descriptor.code))));
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(unit.module.wgsl)};
    const WGPUShaderModuleDescriptor made{&source.chain, to_wgpu(label)};
    handle.reset(wgpuDeviceCreateShaderModule(device().handle(), &made));
    context->check("make the shader module");
    entry_points = std::move(unit.entry_points);
    bindings = std::move(unit.bindings);
}

const std::string& ShaderModule::symbol(Stage stage, std::string_view name) const {
    std::vector<std::string_view> names;
    for (const EntryPoint& entry : entry_points)
        if (entry.stage == stage) names.push_back(entry.name);
    if (name.empty()) name = names.size() == 1 ? names[0] : usual_entry;
    for (const EntryPoint& entry : entry_points)
        if (entry.stage == stage && entry.name == name) return entry.symbol;
    constexpr std::array<std::string_view, 3> stages{"vertex", "fragment", "compute"};
    fail("the shader has no {} entry point \"{}\"{}", stages.at(static_cast<std::size_t>(stage)), name,
         names.empty() ? "" : "; it has " + quoted_list(names));
}

Descriptor::Slot& Descriptor::slot(std::uint32_t index) {
    check_range("a vertex buffer's slot", index, 0, max_vertex_slots - 1);
    if (index >= slots.size()) slots.resize(index + 1);
    return slots[index];
}

Descriptor::Target& Descriptor::target(std::uint32_t index) {
    check_range("a colour target's index", index, 0, max_attachments - 1);
    if (index >= targets.size()) targets.resize(index + 1);
    return targets[index];
}

Descriptor::DepthStencil& Descriptor::depth() {
    has_depth = true;
    return depth_stencil;
}

void Descriptor::add(const Attribute& attribute) {
    check_range("an attribute's location", attribute.location, 0, max_attributes - 1);
    check_range("the number of attributes", attributes.size() + 1, 0, max_attributes);
    slot(attribute.slot);
    attributes.push_back(attribute);
}

std::shared_ptr<BindGroupLayout> Pipeline::group_layout(std::uint32_t index) const {
    auto layout = std::make_shared<BindGroupLayout>(context());
    layout->handle.reset(ask_layout(index));
    context()->check("get the bind group layout");
    for (const std::shared_ptr<ShaderModule>& shader : modules_)
        for (const Binding& binding : shader->bindings)
            if (binding.group == index && binding.kind == Binding::Kind::StorageTexture)
                layout->storage_textures.insert(binding.index);
    return layout;
}

ComputePipeline::ComputePipeline(const SharedContext& context, const ComputePipelineDescriptor& descriptor)
    : Pipeline(context) {
    const ShaderModule& shader = required(descriptor.module, "module");
    modules_ = {descriptor.module};
    const std::string label = clean_text(descriptor.label);
    const WGPUComputePipelineDescriptor made{
        .label = to_wgpu(label),
        .layout = handle_of(descriptor.layout),
        .compute = {.module = shader.handle.get(),
                    .entryPoint = to_wgpu(shader.symbol(Stage::Compute, descriptor.entry_point))}};
    handle.reset(wgpuDeviceCreateComputePipeline(device().handle(), &made));
    context->check("make the compute pipeline");
}

WGPUBindGroupLayout ComputePipeline::ask_layout(std::uint32_t index) const {
    return wgpuComputePipelineGetBindGroupLayout(handle.get(), index);
}

RenderPipeline::RenderPipeline(const SharedContext& context, const Descriptor& descriptor)
    : Pipeline(context) {
    const ShaderModule& vertex = required(descriptor.vertex_module, "vertex_module");
    modules_ = {descriptor.vertex_module};
    if (descriptor.sample_count != 1 && descriptor.sample_count != 4)
        fail("a pipeline's samples must be 1 or 4, not {}", descriptor.sample_count);
    const VertexBuffers buffers(descriptor);
    const ColorTargets targets(descriptor);
    const WGPUDepthStencilState depth = to_native(descriptor.depth_stencil);
    WGPUFragmentState fragment{.targetCount = descriptor.targets.size(), .targets = targets.states.data()};
    if (const std::shared_ptr<ShaderModule>& shader = descriptor.fragment_module) {
        modules_.push_back(shader);
        fragment.module = shader->handle.get();
        fragment.entryPoint = to_wgpu(shader->symbol(Stage::Fragment, descriptor.fragment_entry_point));
    }
    const std::string label = clean_text(descriptor.label);
    const WGPURenderPipelineDescriptor made{
        .label = to_wgpu(label),
        .layout = handle_of(descriptor.layout),
        .vertex = {.module = vertex.handle.get(),
                   .entryPoint = to_wgpu(vertex.symbol(Stage::Vertex, descriptor.vertex_entry_point)),
                   .bufferCount = descriptor.slots.size(),
                   .buffers = buffers.layouts.data()},
        .primitive = {.topology = as<WGPUPrimitiveTopology>(Choice::PrimitiveTopology, descriptor.topology),
                      .stripIndexFormat =
                          as_given<WGPUIndexFormat>(Choice::IndexFormat, descriptor.strip_index_format),
                      .frontFace = as<WGPUFrontFace>(Choice::FrontFace, descriptor.front_face),
                      .cullMode = as<WGPUCullMode>(Choice::CullMode, descriptor.cull_mode)},
        .depthStencil = descriptor.has_depth ? &depth : nullptr,
        .multisample = {.count = descriptor.sample_count,
                        .mask = descriptor.sample_mask,
                        .alphaToCoverageEnabled = descriptor.alpha_to_coverage},
        .fragment = fragment.module ? &fragment : nullptr};
    handle.reset(wgpuDeviceCreateRenderPipeline(device().handle(), &made));
    context->check("make the render pipeline");
}

WGPUBindGroupLayout RenderPipeline::ask_layout(std::uint32_t index) const {
    return wgpuRenderPipelineGetBindGroupLayout(handle.get(), index);
}

} // namespace molt::gpu::direct
