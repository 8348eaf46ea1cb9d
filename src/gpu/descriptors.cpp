#include "gpu/descriptors.h"

#include "core/error.h"
#include "gpu/wgpu_enums.h"

namespace molt::gpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry(std::string_view shader, const Parameters::Slot& slot,
                                      bool unfiltered) {
    const Binding& binding = *slot.binding;
    static_assert(WGPUShaderStage_Vertex == 1 && WGPUShaderStage_Fragment == 2 &&
                  WGPUShaderStage_Compute == 4);
    WGPUBindGroupLayoutEntry entry{.binding = binding.index, .visibility = slot.stages};
    switch (binding.kind) {
    case Binding::Kind::Uniform:
        entry.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = slot.dynamic};
        break;
    case Binding::Kind::Storage:
        entry.buffer.type = binding.access == Access::Read ? WGPUBufferBindingType_ReadOnlyStorage
                                                           : WGPUBufferBindingType_Storage;
        break;
    case Binding::Kind::Sampler:
        entry.sampler.type = binding.comparison ? WGPUSamplerBindingType_Comparison
                             : unfiltered       ? WGPUSamplerBindingType_NonFiltering
                                                : WGPUSamplerBindingType_Filtering;
        break;
    case Binding::Kind::Texture: {
        const WGPUTextureSampleType floats = unfiltered || binding.multisampled
                                                 ? WGPUTextureSampleType_UnfilterableFloat
                                                 : WGPUTextureSampleType_Float;
        entry.texture = {.sampleType =
                             pick(binding.texel, {floats, WGPUTextureSampleType_Depth,
                                                  WGPUTextureSampleType_Sint, WGPUTextureSampleType_Uint}),
                         .viewDimension = to_wgpu(binding.dimension),
                         .multisampled = binding.multisampled};
        break;
    }
    case Binding::Kind::StorageTexture: {
        const std::optional<Format> format = storage_format(binding.storage_format);
        if (!format)
            fail("{}: Molt has no textures of {} for \"{}\"", shader, binding.storage_format, binding.name);
        entry.storageTexture = {.access = pick(binding.access, {WGPUStorageTextureAccess_ReadOnly,
                                                                WGPUStorageTextureAccess_WriteOnly,
                                                                WGPUStorageTextureAccess_ReadWrite}),
                                .format = to_wgpu(*format),
                                .viewDimension = to_wgpu(binding.dimension)};
    }
    }
    return entry;
}

Owned<WGPUPipelineLayoutImpl> pipeline_layout(Device& device, const GroupLayouts& layouts) {
    std::vector<WGPUBindGroupLayout> handles;
    for (const auto& layout : layouts) handles.push_back(layout.get());
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = handles.size(),
                                                  .bindGroupLayouts = handles.data()};
    return Owned<WGPUPipelineLayoutImpl>(wgpuDeviceCreatePipelineLayout(device.handle(), &descriptor));
}

std::vector<WGPUConstantEntry> constants_of(const StageCode& stage) {
    std::vector<WGPUConstantEntry> entries;
    entries.reserve(stage.constants.size());
    for (const auto& [key, value] : stage.constants) entries.push_back({.key = to_wgpu(key), .value = value});
    return entries;
}

WGPUVertexFormat vertex_format(const VertexLayout::Input& input) {
    const int index = input.components - 1;
    if (input.scalar == Scalar::U32)
        return pick(index, {WGPUVertexFormat_Uint32, WGPUVertexFormat_Uint32x2, WGPUVertexFormat_Uint32x3,
                            WGPUVertexFormat_Uint32x4});
    if (input.scalar == Scalar::I32)
        return pick(index, {WGPUVertexFormat_Sint32, WGPUVertexFormat_Sint32x2, WGPUVertexFormat_Sint32x3,
                            WGPUVertexFormat_Sint32x4});
    return pick(index, {WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2, WGPUVertexFormat_Float32x3,
                        WGPUVertexFormat_Float32x4});
}

WGPUPrimitiveState primitive_state(const PipelineKey& key) {
    const RenderState& state = key.state;
    const bool strip = state.topology == Topology::TriangleStrip || state.topology == Topology::LineStrip;
    return {.topology =
                pick(state.topology, {WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_TriangleStrip,
                                      WGPUPrimitiveTopology_LineList, WGPUPrimitiveTopology_LineStrip,
                                      WGPUPrimitiveTopology_PointList}),
            .stripIndexFormat = !strip             ? WGPUIndexFormat_Undefined
                                : key.wide_indices ? WGPUIndexFormat_Uint32
                                                   : WGPUIndexFormat_Uint16,
            .frontFace = state.clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
            .cullMode = pick(state.cull, {WGPUCullMode_None, WGPUCullMode_Back, WGPUCullMode_Front})};
}

WGPUStencilOperation to_wgpu(StencilAction action) {
    return pick(action, {WGPUStencilOperation_Keep, WGPUStencilOperation_Zero, WGPUStencilOperation_Replace,
                         WGPUStencilOperation_Invert, WGPUStencilOperation_IncrementClamp,
                         WGPUStencilOperation_DecrementClamp, WGPUStencilOperation_IncrementWrap,
                         WGPUStencilOperation_DecrementWrap});
}

WGPUDepthStencilState depth_state(const PipelineKey& key) {
    const RenderState& state = key.state;
    const StencilState& stencil = state.stencil;
    const WGPUStencilFaceState face{to_wgpu(stencil.compare), to_wgpu(stencil.fail),
                                    to_wgpu(stencil.depth_fail), to_wgpu(stencil.pass)};
    return {.format = to_wgpu(key.formats.depth),
            .depthWriteEnabled = state.depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
            .depthCompare = to_wgpu(state.depth_test),
            .stencilFront = face,
            .stencilBack = face,
            .stencilReadMask = stencil.read_mask,
            .stencilWriteMask = stencil.write_mask,
            .depthBias = state.depth_bias,
            .depthBiasSlopeScale = state.slope_bias};
}

} // namespace

GroupLayouts make_layouts(Device& device, std::string_view shader, std::span<const Parameters::Slot> slots,
                          std::uint64_t unfiltered) {
    if (!slots.empty() && slots.back().binding->group >= device.limits().bind_groups)
        fail("{}: \"{}\" is in group {}, and this back end's groups go up to {}", shader,
             slots.back().binding->name, slots.back().binding->group, device.limits().bind_groups - 1);
    GroupLayouts layouts;
    for (std::size_t i = 0; i < slots.size();) {
        std::vector<WGPUBindGroupLayoutEntry> entries;
        for (; i < slots.size() && slots[i].binding->group == layouts.size(); ++i)
            entries.push_back(layout_entry(shader, slots[i], (unfiltered >> i & 1) != 0));
        const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(),
                                                       .entries = entries.data()};
        layouts.emplace_back(wgpuDeviceCreateBindGroupLayout(device.handle(), &descriptor));
    }
    return layouts;
}

Owned<WGPURenderPipelineImpl> make_render_pipeline(Device& device, const GroupLayouts& layouts,
                                                   const StageCode& vertex, const StageCode& fragment,
                                                   const PipelineKey& key) {
    const VertexLayout& vertices = key.vertices;
    std::array<std::vector<WGPUVertexAttribute>, max_vertex_buffers> attributes;
    for (std::size_t i = 0; i < vertex.point->inputs.size(); ++i) {
        const VertexLayout::Input& input = vertices.inputs[i];
        attributes[input.buffer].push_back(
            {vertex_format(input), input.offset, vertex.point->inputs[i].location});
    }
    std::array<WGPUVertexBufferLayout, max_vertex_buffers> buffers{};
    for (std::size_t i = 0; i < vertices.buffer_count; ++i)
        buffers[i] = vertex_buffer((vertices.per_instance >> i & 1) != 0, vertices.strides[i], attributes[i]);

    const WGPUBlendState blend = to_wgpu(key.state.blend);
    std::array<WGPUColorTargetState, max_color_targets> targets{};
    for (std::uint32_t i = 0; fragment.point && i < key.formats.color_count; ++i) {
        const std::vector<Varying>& outputs = fragment.point->outputs;
        const bool written = key.state.color_write && std::ranges::count(outputs, i, &Varying::location) > 0;
        targets[i] = {.format = to_wgpu(key.formats.colors[i]),
                      .blend = written && key.state.blend != BlendState() ? &blend : nullptr,
                      .writeMask = written ? WGPUColorWriteMask_All : WGPUColorWriteMask_None};
    }

    const auto vertex_constants = constants_of(vertex), fragment_constants = constants_of(fragment);
    const WGPUFragmentState fragment_state{.module = fragment.module,
                                           .entryPoint =
                                               to_wgpu((fragment.point ? fragment : vertex).point->symbol),
                                           .constantCount = fragment_constants.size(),
                                           .constants = fragment_constants.data(),
                                           .targetCount = key.formats.color_count,
                                           .targets = targets.data()};
    const WGPUDepthStencilState depth = depth_state(key);
    const auto layout = pipeline_layout(device, layouts);
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = {.module = vertex.module,
                   .entryPoint = to_wgpu(vertex.point->symbol),
                   .constantCount = vertex_constants.size(),
                   .constants = vertex_constants.data(),
                   .bufferCount = vertices.buffer_count,
                   .buffers = buffers.data()},
        .primitive = primitive_state(key),
        .depthStencil = key.formats.has_depth ? &depth : nullptr,
        .multisample = {.count = key.formats.samples,
                        .mask = ~0u,
                        .alphaToCoverageEnabled = key.state.alpha_to_coverage},
        .fragment = fragment.point ? &fragment_state : nullptr};
    return Owned<WGPURenderPipelineImpl>(wgpuDeviceCreateRenderPipeline(device.handle(), &descriptor));
}

Owned<WGPUComputePipelineImpl> make_compute_pipeline(Device& device, const GroupLayouts& layouts,
                                                     const StageCode& compute) {
    const auto constants = constants_of(compute);
    const auto layout = pipeline_layout(device, layouts);
    const WGPUComputePipelineDescriptor descriptor{.layout = layout.get(),
                                                   .compute = {.module = compute.module,
                                                               .entryPoint = to_wgpu(compute.point->symbol),
                                                               .constantCount = constants.size(),
                                                               .constants = constants.data()}};
    return Owned<WGPUComputePipelineImpl>(wgpuDeviceCreateComputePipeline(device.handle(), &descriptor));
}

} // namespace molt::gpu
