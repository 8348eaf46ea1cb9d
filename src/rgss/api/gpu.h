#pragma once

// WebGPU for scripts, under the names and signatures that the URGE engine gives it.

#include "rgss/api/gpu_commands.h"
#include "rgss/api/gpu_descriptors.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/gpu_access.h"

namespace molt::rgss {

/// What a driver keeps for any object, as a guess for the collector.
inline constexpr std::size_t gpu_object_bytes = 8 << 10;

template <class T, class... Arguments>
[[nodiscard]] Ptr<GpuHandle<T>> make_gpu_object(Runtime& runtime, const Arguments&... arguments) {
    runtime.bytes_taken += gpu_object_bytes;
    return handle_for(std::make_shared<T>(runtime.part<GpuAccess>().context(), arguments...));
}

/// For a buffer or a texture. A driver takes the memory only when that is first used.
template <class T>
[[nodiscard]] Ptr<GpuHandle<T>> make_gpu_store(Runtime& runtime, const auto& descriptor, auto bytes) {
    struct Counted {
        std::optional<T> object;
        MemoryShare memory;
    };
    const auto made = std::make_shared<Counted>();
    T& object = made->object.emplace(runtime.part<GpuAccess>().context(), descriptor);
    made->memory.resize(runtime, gpu_object_bytes + (object.*bytes)());
    Ptr<GpuHandle<T>> handle = handle_for(std::shared_ptr<T>(made, &object));
    handle->memory = &made->memory;
    return handle;
}

template <class T>
void destroy_gpu_store(GpuHandle<T>& handle) {
    handle.it->destroy();
    if (handle.memory) handle.memory->release();
}

template <class T, class Descriptor>
void declare_gpu_maker(auto& api, std::string_view signature, std::string_view doc) {
    api.acts(signature, doc, [](Runtime& r, const GpuDescriptor<Descriptor>& descriptor) {
        if constexpr (std::is_same_v<T, direct::Buffer>)
            return make_gpu_store<T>(r, descriptor.it, &T::size);
        else if constexpr (std::is_same_v<T, direct::Texture>)
            return make_gpu_store<T>(r, descriptor.it, &T::bytes);
        else
            return make_gpu_object<T>(r, descriptor.it);
    });
}

void declare_gpu_module(auto& api) {
    api.module("Molt::GPU", "WebGPU, for a game's own compute shaders and pipelines.");
    api.reads("queue() -> queue", "The one queue.",
              [](Runtime& r) { return handle_for(r.part<GpuAccess>().context()); });
    declare_gpu_maker<direct::Buffer, direct::BufferDescriptor>(api, "create_buffer(descriptor) -> buffer",
                                                                "It starts as zeros.");
    declare_gpu_maker<direct::Texture, direct::TextureDescriptor>(
        api, "create_texture(descriptor) -> texture", "It starts as zeros.");
    declare_gpu_maker<direct::Sampler, direct::SamplerDescriptor>(
        api, "create_sampler(descriptor) -> sampler", "Makes a sampler.");
    declare_gpu_maker<direct::ShaderModule, direct::ShaderModuleDescriptor>(
        api, "create_shader_module(descriptor) -> shader", "An error names the label and the line.");
    declare_gpu_maker<direct::BindGroupLayout, direct::BindGroupLayoutDescriptor>(
        api, "create_bind_group_layout(descriptor) -> layout", "Makes the layout of one group.");
    declare_gpu_maker<direct::PipelineLayout, direct::PipelineLayoutDescriptor>(
        api, "create_pipeline_layout(descriptor) -> layout", "Makes the layout of all a pipeline's groups.");
    declare_gpu_maker<direct::BindGroup, direct::BindGroupDescriptor>(
        api, "create_bind_group(descriptor) -> group",
        "It needs a `layout`, and something for each binding of that.");
    declare_gpu_maker<direct::RenderPipeline, direct::RenderPipelineDescriptor>(
        api, "create_render_pipeline(descriptor) -> pipeline", "It takes milliseconds, so keep it.");
    declare_gpu_maker<direct::ComputePipeline, direct::ComputePipelineDescriptor>(
        api, "create_compute_pipeline(descriptor) -> pipeline", "It takes milliseconds, so keep it.");
    api.acts("create_query_set(descriptor) -> queries", "Makes a query set.",
             [](Runtime&, const GpuDescriptor<direct::QuerySetDescriptor>& descriptor) {
                 return handle_for(std::make_shared<direct::QuerySet>(descriptor.it));
             });
    api.acts("create_command_encoder() -> encoder", "Starts a list of commands.",
             [](Runtime& r) { return make_gpu_object<direct::Encoder>(r); });
    direct::each_constant([&](const std::string& name, std::string_view doc, std::uint32_t value) {
        api.constant(name, doc, [value](Runtime&) { return value; });
    });
}

void declare_gpu_buffers(auto& api) {
    using Count = std::uint32_t;
    using Offset = std::uint64_t;
    using Buffer = GpuHandle<direct::Buffer>;
    api.template methods_of<Buffer>();
    api.property("size", "In bytes.", [](Runtime&, const Buffer& self) { return self.it->size(); });
    api.property("usage", "As it was made.", [](Runtime&, const Buffer& self) { return self.it->usage(); });
    api.property("map_state", "3 while it is mapped, and otherwise 1.",
                 [](Runtime&, const Buffer& self) { return self.it->mapped() ? 3 : 1; });
    api.acts(
        "map_async(mode, offset, size) -> mapped",
        "Waits for the GPU, and maps a part until `unmap`. The offset is a multiple of 8, and the size of 4.",
        [](Runtime&, Buffer& self, Count mode, Offset offset, Offset size) {
            self.it->map(mode, offset, size);
            return true;
        });
    api.acts("unmap()", "Lets the GPU use it again, with what was written.",
             [](Runtime&, Buffer& self) { self.it->unmap(); });
    api.reads("read(offset, size) -> bytes",
              "Unless it is mapped, this needs `GPU::MAP_READ` and waits for the GPU.",
              [](Runtime&, Buffer& self, Offset offset, Offset size) {
                  return Bytes{self.it->read(offset, size)};
              });
    api.acts(
        "write(offset, data)", "Unless it is mapped, this needs `GPU::MAP_WRITE`.",
        [](Runtime&, Buffer& self, Offset offset, const Bytes& data) { self.it->write(offset, data.bytes); });
    api.acts("destroy()", "Frees it without waiting for the collector.",
             [](Runtime&, Buffer& self) { destroy_gpu_store(self); });

    using Queries = GpuHandle<direct::QuerySet>;
    api.template methods_of<Queries>();
    api.property("type", "As it was made.", [](Runtime&, const Queries& self) { return self.it->type; });
    api.property("count", "As it was made.", [](Runtime&, const Queries& self) { return self.it->count; });
    api.acts("destroy()", "After this it can't be resolved.",
             [](Runtime&, Queries& self) { self.it->destroyed = true; });

    using Queue = GpuHandle<direct::Context>;
    api.template methods_of<Queue>();
    api.acts(
        "submit(command_buffer)", "Starts the commands. If they draw on a bitmap, it waits for them.",
        [](Runtime&, Queue&, const GpuHandle<direct::CommandBuffer>& commands) { commands.it->submit(); });
    api.acts("write_buffer(buffer, offset, data)",
             "Writes bytes ahead of the next submission. The offset and the size are multiples of 4.",
             [](Runtime&, Queue&, const Buffer& buffer, Offset offset, const Bytes& data) {
                 buffer.it->write_by_queue(offset, data.bytes);
             });
    api.acts(
        "write_texture(texture, mip_level, x, y, width, height, data, bytes_per_row = 0, rows_per_image = 1)",
        "Writes texels to the first layer. By default the rows are tightly packed.",
        [](Runtime&, Queue&, const GpuHandle<direct::Texture>& texture, Count mip, Count x, Count y,
           Count width, Count height, const Bytes& data, std::optional<Count> row, std::optional<Count>) {
            texture.it->write({mip, x, y, width, height}, data.bytes, row.value_or(0));
        });
}

template <auto member>
void declare_gpu_texture_fact(auto& api, std::string_view name) {
    api.property(name, "As it was made.",
                 [](Runtime&, const GpuHandle<direct::Texture>& self) { return self.it->shape().*member; });
}

void declare_gpu_textures(auto& api) {
    using Shape = direct::TextureDescriptor;
    using Texture = GpuHandle<direct::Texture>;
    using ViewDescriptor = GpuDescriptor<direct::TextureViewDescriptor>;
    api.template methods_of<Texture>();
    declare_gpu_texture_fact<&Shape::width>(api, "width");
    declare_gpu_texture_fact<&Shape::height>(api, "height");
    declare_gpu_texture_fact<&Shape::depth_or_array_layers>(api, "depth_or_array_layers");
    declare_gpu_texture_fact<&Shape::mip_level_count>(api, "mip_level_count");
    declare_gpu_texture_fact<&Shape::sample_count>(api, "sample_count");
    declare_gpu_texture_fact<&Shape::dimension>(api, "dimension");
    declare_gpu_texture_fact<&Shape::format>(api, "format");
    declare_gpu_texture_fact<&Shape::usage>(api, "usage");
    api.acts(
        "create_view(descriptor = nil) -> view", "By default, of all of it.",
        [](Runtime& r, const Texture& self, const std::optional<Ptr<ViewDescriptor>>& descriptor) {
            r.bytes_taken += gpu_object_bytes;
            return handle_for(std::make_shared<direct::TextureView>(
                self.it, descriptor && *descriptor ? (*descriptor)->it : direct::TextureViewDescriptor()));
        });
    api.acts("destroy()", "Frees it once its views have gone. They can no longer be used.",
             [](Runtime&, Texture& self) { destroy_gpu_store(self); });

    api.template methods_of<Bitmap>();
    api.property(
        "texture", "Molt's own: its pixels on the GPU, premultiplied. A change to either shows in both.",
        [](Runtime& r, const Ptr<Bitmap>& self) { return handle_for(r.part<GpuAccess>().texture(self)); });
    api.property(
        "texture_view", "Molt's own: all of `texture`, to sample or to draw onto.",
        [](Runtime& r, const Ptr<Bitmap>& self) { return handle_for(r.part<GpuAccess>().view(self)); });
    api.property(
        "depth_stencil_view", "Molt's own: a `GPU::TEXTURE_FORMAT_DEPTH24_PLUS_STENCIL8` of its size.",
        [](Runtime& r, const Ptr<Bitmap>& self) { return handle_for(r.part<GpuAccess>().depth_view(self)); });
    api.property(
        "sampler", "Molt's own: one to bind with it, at first clamped and unfiltered. Nodes don't use it.",
        [](Runtime& r, const Ptr<Bitmap>& self) { return handle_for(r.part<GpuAccess>().sampler(self)); },
        [](Runtime& r, const Ptr<Bitmap>& self, const Ptr<GpuHandle<direct::Sampler>>& sampler) {
            r.part<GpuAccess>().set_sampler(self, held_by(sampler));
        });
}

template <class Pipeline>
void declare_gpu_pipeline(auto& api) {
    api.template methods_of<GpuHandle<Pipeline>>();
    api.reads("get_bind_group_layout(group_index) -> layout", "The layout of one of its groups.",
              [](Runtime& r, const GpuHandle<Pipeline>& self, std::uint32_t index) {
                  r.bytes_taken += gpu_object_bytes;
                  return handle_for(self.it->group_layout(index));
              });
}

/// For the classes that have no methods.
template <class... T>
void declare_gpu_tokens(auto& api) {
    (api.template methods_of<GpuHandle<T>>(), ...);
}

void declare_gpu(auto& api) {
    declare_gpu_module(api);
    api.template methods_of<GpuObject>();
    declare_gpu_buffers(api);
    declare_gpu_textures(api);
    declare_gpu_tokens<direct::TextureView, direct::Sampler, direct::ShaderModule, direct::BindGroupLayout,
                       direct::PipelineLayout, direct::BindGroup, direct::CommandBuffer>(api);
    declare_gpu_pipeline<direct::RenderPipeline>(api);
    declare_gpu_pipeline<direct::ComputePipeline>(api);
    declare_gpu_encoder(api);
    declare_gpu_passes(api);

    declare_gpu_buffer_descriptors(api);
    declare_gpu_texture_descriptors(api);
    declare_gpu_binding_descriptors(api);
    declare_gpu_pipeline_descriptors(api);
    declare_gpu_pass_descriptors(api);
}

} // namespace molt::rgss
