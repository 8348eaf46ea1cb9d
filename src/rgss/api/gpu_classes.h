#pragma once

// The classes of the GPU API. Each is a script's hold on something of gpu/direct/.

#include "gpu/direct/passes.h"
#include "rgss/api/classes.h"
#include "rgss/memory.h"

namespace molt::rgss {

namespace direct = gpu::direct;

class GpuObject : public Object {};

/// Only a call makes one, so it is never empty.
template <class T>
struct GpuHandle final : GpuObject {
    explicit GpuHandle(std::shared_ptr<T> held) : it(std::move(held)) {}

    std::shared_ptr<T> it;
    MemoryShare* memory = nullptr; ///< Of a buffer or a texture that a script made. It lasts as long as `it`.
};

template <class T>
struct GpuDescriptor final : GpuObject {
    T it;
    /// The very objects that its attributes were set to.
    std::array<Ptr<Object>, 3> given;

    void each_held(Visit visit) const override {
        for (const Ptr<Object>& object : given) visit(object.get());
    }
};

template <class T>
[[nodiscard]] Ptr<GpuHandle<T>> handle_for(std::shared_ptr<T> object) {
    return std::make_shared<GpuHandle<T>>(std::move(object));
}

/// Null for nil.
template <class T>
[[nodiscard]] std::shared_ptr<T> held_by(const Ptr<GpuHandle<T>>& handle) {
    return handle ? handle->it : nullptr;
}

template <>
struct Class<GpuObject> {
    static constexpr std::string_view name = "Molt::GPUObject", doc = "Anything of the GPU API.";
};

struct GpuClass {
    using Parent = GpuObject;
};

template <>
struct Class<GpuHandle<direct::Context>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUQueue", doc = "Where commands and writes are sent.";
};

template <>
struct Class<GpuHandle<direct::Buffer>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBuffer", doc = "Bytes on the GPU.";
};

template <>
struct Class<GpuHandle<direct::Texture>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUTexture", doc = "Texels on the GPU.";
};

template <>
struct Class<GpuHandle<direct::TextureView>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUTextureView",
                                      doc = "A texture or a part of one, to bind or to draw onto.";
};

template <>
struct Class<GpuHandle<direct::Sampler>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUSampler",
                                      doc = "How a shader reads between and beyond texels.";
};

template <>
struct Class<GpuHandle<direct::ShaderModule>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUShaderModule", doc = "Compiled WGSL.";
};

template <>
struct Class<GpuHandle<direct::BindGroupLayout>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBindGroupLayout",
                                      doc = "The kinds of binding in a group.";
};

template <>
struct Class<GpuHandle<direct::PipelineLayout>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUPipelineLayout",
                                      doc = "The layouts of a pipeline's groups.";
};

template <>
struct Class<GpuHandle<direct::BindGroup>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBindGroup",
                                      doc = "Buffers, views and samplers for a shader.";
};

template <>
struct Class<GpuHandle<direct::RenderPipeline>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPURenderPipeline",
                                      doc = "Shaders and the state that they draw with.";
};

template <>
struct Class<GpuHandle<direct::ComputePipeline>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUComputePipeline",
                                      doc = "A compute shader, ready to run.";
};

template <>
struct Class<GpuHandle<direct::QuerySet>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUQuerySet",
                                      doc = "Queries. No call starts one, so they resolve to zeros.";
};

template <>
struct Class<GpuHandle<direct::CommandBuffer>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUCommandBuffer",
                                      doc = "Finished commands, to submit once.";
};

template <>
struct Class<GpuHandle<direct::Encoder>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUCommandEncoder", doc = "Records passes and copies.";
};

template <>
struct Class<GpuHandle<direct::RenderPass>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPURenderPassEncoder", doc = "Records draws.";
};

template <>
struct Class<GpuHandle<direct::ComputePass>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUComputePassEncoder", doc = "Records dispatches.";
};

template <>
struct Class<GpuDescriptor<direct::BufferDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBufferDescriptor", doc = "For `GPU.create_buffer`.";
};

template <>
struct Class<GpuDescriptor<direct::TextureDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUTextureDescriptor", doc = "For `GPU.create_texture`.";
};

template <>
struct Class<GpuDescriptor<direct::TextureViewDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUTextureViewDescriptor",
                                      doc = "For `GPUTexture#create_view`.";
};

template <>
struct Class<GpuDescriptor<direct::SamplerDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUSamplerDescriptor", doc = "For `GPU.create_sampler`.";
};

template <>
struct Class<GpuDescriptor<direct::ShaderModuleDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUShaderModuleDescriptor",
                                      doc = "For `GPU.create_shader_module`.";
};

template <>
struct Class<GpuDescriptor<direct::BindGroupLayoutDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBindGroupLayoutDescriptor",
                                      doc = "For `GPU.create_bind_group_layout`.";
};

template <>
struct Class<GpuDescriptor<direct::PipelineLayoutDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUPipelineLayoutDescriptor",
                                      doc = "For `GPU.create_pipeline_layout`.";
};

template <>
struct Class<GpuDescriptor<direct::BindGroupDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUBindGroupDescriptor",
                                      doc = "For `GPU.create_bind_group`.";
};

template <>
struct Class<GpuDescriptor<direct::ComputePipelineDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUComputePipelineDescriptor",
                                      doc = "For `GPU.create_compute_pipeline`.";
};

template <>
struct Class<GpuDescriptor<direct::RenderPipelineDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPURenderPipelineDescriptor",
                                      doc = "For `GPU.create_render_pipeline`.";
};

template <>
struct Class<GpuDescriptor<direct::RenderPassDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPURenderPassDescriptor",
                                      doc = "For `GPUCommandEncoder#begin_render_pass`.";
};

template <>
struct Class<GpuDescriptor<direct::ComputePassDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUComputePassDescriptor",
                                      doc = "For `GPUCommandEncoder#begin_compute_pass`.";
};

template <>
struct Class<GpuDescriptor<direct::QuerySetDescriptor>> : GpuClass {
    static constexpr std::string_view name = "Molt::GPUQuerySetDescriptor",
                                      doc = "For `GPU.create_query_set`.";
};

} // namespace molt::rgss
