#include "gpu/direct/bindings.h"

#include "core/error.h"
#include "gpu/direct/native.h"
#include "gpu/shaders/clean_text.h"

namespace molt::gpu::direct {
namespace {

constexpr std::uint32_t last_binding = 999;

WGPUBindGroupLayoutEntry layout_entry(const BindGroupLayoutDescriptor::Entry& given) {
    using enum BindGroupLayoutDescriptor::Kind;
    check_range("a binding's number", given.binding, 0, last_binding);
    WGPUBindGroupLayoutEntry entry{.binding = given.binding,
                                   .visibility = native(Choice::ShaderStage, given.visibility)};
    switch (given.kind) {
    case Uniform: entry.buffer.type = WGPUBufferBindingType_Uniform; break;
    case Storage: entry.buffer.type = WGPUBufferBindingType_Storage; break;
    case ReadOnlyStorage: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
    case Sampler:
        entry.sampler.type = as<WGPUSamplerBindingType>(Choice::SamplerBindingType, given.type);
        break;
    case Texture:
        entry.texture.sampleType = as<WGPUTextureSampleType>(Choice::TextureSampleType, given.type);
        entry.texture.viewDimension =
            as<WGPUTextureViewDimension>(Choice::TextureViewDimension, given.view_dimension);
    }
    return entry;
}

} // namespace

BindGroupLayout::BindGroupLayout(const SharedContext& context, const BindGroupLayoutDescriptor& descriptor)
    : Resource(context) {
    std::vector<WGPUBindGroupLayoutEntry> entries(descriptor.entries.size());
    std::ranges::transform(descriptor.entries, entries.begin(), layout_entry);
    const std::string label = clean_text(descriptor.label);
    const WGPUBindGroupLayoutDescriptor made{nullptr, to_wgpu(label), entries.size(), entries.data()};
    handle.reset(wgpuDeviceCreateBindGroupLayout(device().handle(), &made));
    context->check("make the bind group layout");
}

PipelineLayout::PipelineLayout(const SharedContext& context, const PipelineLayoutDescriptor& descriptor)
    : Resource(context) {
    check_range("the number of bind groups", descriptor.layouts.size(), 0, max_bind_groups);
    std::vector<WGPUBindGroupLayout> layouts(descriptor.layouts.size());
    std::ranges::transform(descriptor.layouts, layouts.begin(),
                           [](const auto& layout) { return layout->handle.get(); });
    const std::string label = clean_text(descriptor.label);
    const WGPUPipelineLayoutDescriptor made{nullptr, to_wgpu(label), layouts.size(), layouts.data()};
    handle.reset(wgpuDeviceCreatePipelineLayout(device().handle(), &made));
    context->check("make the pipeline layout");
}

BindGroup::BindGroup(const SharedContext& context, const BindGroupDescriptor& descriptor)
    : Resource(context) {
    const BindGroupLayout& layout = required(descriptor.layout, "layout");
    std::vector<WGPUBindGroupEntry> entries;
    for (const BindGroupDescriptor::Entry& given : descriptor.entries) {
        WGPUBindGroupEntry& entry = entries.emplace_back(WGPUBindGroupEntry{.binding = given.binding});
        if (given.buffer) {
            entry.buffer = given.buffer->handle();
            entry.offset = given.offset;
            entry.size = given.buffer->checked_size(given.offset, given.size, 4, 1);
            if (entry.size == 0) fail("binding {} is given no bytes of its buffer", given.binding);
            uses[given.buffer] = false;
        } else if (given.view) {
            entry.textureView = given.view->handle.get();
            uses[given.view->texture] |= layout.storage_textures.contains(given.binding);
        } else {
            entry.sampler = given.sampler->handle.get();
        }
    }
    const std::string label = clean_text(descriptor.label);
    const WGPUBindGroupDescriptor made{nullptr, to_wgpu(label), layout.handle.get(), entries.size(),
                                       entries.data()};
    handle.reset(wgpuDeviceCreateBindGroup(device().handle(), &made));
    context->check("make the bind group");
}

} // namespace molt::gpu::direct
