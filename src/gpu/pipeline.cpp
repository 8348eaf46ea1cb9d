#include "gpu/pipeline.h"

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

Shader::Shader(Device& device, std::string_view wgsl) {
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(wgsl)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    module_.reset(wgpuDeviceCreateShaderModule(device.handle(), &descriptor));
    device.check();
}

Pipeline::Pipeline(Device& device, const Shader& shader, const Description& description) {
    std::vector<WGPUVertexAttribute> attributes;
    attributes.reserve(description.attributes.size());
    for (const Attribute& attribute : description.attributes)
        attributes.push_back(
            {vertex_format(attribute.type), attribute.offset, static_cast<std::uint32_t>(attributes.size())});
    const bool quads = description.primitive == Primitive::Quads;
    const WGPUVertexBufferLayout buffer{quads ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex,
                                        description.stride, attributes.size(), attributes.data()};

    const WGPUBlendState blend = to_wgpu(blend_state(description.blend));
    const WGPUColorTargetState target{.format = to_wgpu(description.format),
                                      .blend = description.blend == Blend::Replace ? nullptr : &blend,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = shader.handle(),
                                     .entryPoint = to_wgpu(description.fragment),
                                     .targetCount = 1,
                                     .targets = &target};

    WGPUBindGroupLayout group = device.texture_layout();
    const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = 1, .bindGroupLayouts = &group};
    const Owned<WGPUPipelineLayoutImpl> layout(wgpuDeviceCreatePipelineLayout(device.handle(), &groups));

    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = shader.handle(),
                   .entryPoint = to_wgpu(description.vertex),
                   .bufferCount = attributes.empty() ? 0u : 1u,
                   .buffers = &buffer},
        .primitive = {.topology =
                          quads ? WGPUPrimitiveTopology_TriangleStrip : WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0u},
        .fragment = &fragment};
    pipeline_.reset(wgpuDeviceCreateRenderPipeline(device.handle(), &descriptor));
    device.check();
}

} // namespace molt::gpu
