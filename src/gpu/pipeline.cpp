#include "gpu/pipeline.h"

#include "gpu/driver.h"
#include "gpu/wgpu_enums.h"

namespace molt::gpu {
namespace {

WGPUVertexFormat vertex_format(Attribute::Type type) {
    switch (type) {
    case Attribute::Type::Float2: return WGPUVertexFormat_Float32x2;
    case Attribute::Type::Color: return WGPUVertexFormat_Unorm8x4;
    case Attribute::Type::Uint: return WGPUVertexFormat_Uint32;
    default: return WGPUVertexFormat_Float32x4;
    }
}

} // namespace

Shader::Shader(Device& device, std::string_view wgsl)
    : module_(make_module(device, {.wgsl = std::string(wgsl)})) {
    device.check();
}

Pipeline::Pipeline(Device& device, const Shader& shader, const Description& description) {
    std::vector<std::vector<WGPUVertexAttribute>> attributes;
    std::vector<WGPUVertexBufferLayout> buffers;
    std::uint32_t location = 0;
    for (const VertexInput& input : description.inputs) {
        auto& own = attributes.emplace_back();
        for (const Attribute& attribute : input.attributes)
            own.push_back({vertex_format(attribute.type), attribute.offset, location++});
        buffers.push_back(vertex_buffer(input.per == VertexInput::Per::Instance, input.stride, own));
    }

    const std::string vertex_name(description.vertex), fragment_name(description.fragment);
    const WGPUBlendState blend = to_wgpu(blend_state(description.blend));
    const WGPUColorTargetState target{.format = to_wgpu(description.format),
                                      .blend = description.blend == Blend::Replace ? nullptr : &blend,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = shader.handle(),
                                     .entryPoint = to_wgpu(fragment_name),
                                     .targetCount = 1,
                                     .targets = &target};

    if (description.storage) {
        const WGPUBindGroupLayoutEntry entry{.visibility = WGPUShaderStage_Vertex,
                                             .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}};
        const WGPUBindGroupLayoutDescriptor storage{.entryCount = 1, .entries = &entry};
        storage_layout_.reset(wgpuDeviceCreateBindGroupLayout(device.handle(), &storage));
    }
    const std::array layouts{device.texture_layout(), storage_layout_.get()};
    const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = description.storage ? 2u : 1u,
                                              .bindGroupLayouts = layouts.data()};
    const Owned<WGPUPipelineLayoutImpl> layout(wgpuDeviceCreatePipelineLayout(device.handle(), &groups));

    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = shader.handle(),
                   .entryPoint = to_wgpu(vertex_name),
                   .bufferCount = buffers.size(),
                   .buffers = buffers.data()},
        .primitive = {.topology = description.primitive == Primitive::Strip
                                      ? WGPUPrimitiveTopology_TriangleStrip
                                      : WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0u},
        .fragment = &fragment};
    pipeline_.reset(wgpuDeviceCreateRenderPipeline(device.handle(), &descriptor));
    device.check();
}

Owned<WGPUBindGroupImpl> Pipeline::storage_group(Device& device, const Buffer& buffer) const {
    const WGPUBindGroupEntry entry{.buffer = buffer.handle(), .size = buffer.size()};
    const WGPUBindGroupDescriptor group{.layout = storage_layout_.get(), .entryCount = 1, .entries = &entry};
    return Owned<WGPUBindGroupImpl>(wgpuDeviceCreateBindGroup(device.handle(), &group));
}

} // namespace molt::gpu
