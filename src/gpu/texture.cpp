#include "gpu/texture.h"

#include "core/error.h"
#include "core/memory.h"
#include "gpu/commands.h"
#include "gpu/download.h"
#include "gpu/driver.h"
#include "gpu/wgpu_enums.h"

#include <cstring>

namespace molt::gpu {
namespace {

std::uint32_t unsign(int value) {
    return static_cast<std::uint32_t>(value);
}

/// OpenGL fixes a texture's kind when it is made, and wgpu guesses that from the number of layers.
int layers_to_make(const TextureShape& shape) {
    const bool misleading =
        shape.layers == 1 || (shape.layers % 6 == 0 && shape.size.width == shape.size.height);
    return shape.layers + (shape.dimension == Dimension::Array && misleading ? 1 : 0);
}

TextureUsages usage_of(const TextureShape& shape) {
    if (shape.samples > 1) return WGPUTextureUsage_RenderAttachment;
    TextureUsages usage = WGPUTextureUsage_TextureBinding;
    if (shape.dimension != Dimension::Volume) usage |= WGPUTextureUsage_RenderAttachment;
    if (!is_depth(shape.format)) usage |= WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc;
    if (shape.storage) usage |= WGPUTextureUsage_StorageBinding;
    return usage;
}

} // namespace

Texture::Texture(Device& device, const TextureShape& shape)
    : device_(device), shape_(shape), id_(device.new_id()) {
    if (device.adapter().info.software) promise_memory(std::uint64_t{shape.bytes()} * unsign(shape.samples));
    const WGPUTextureDescriptor descriptor{
        .usage = usage_of(shape),
        .dimension = shape.dimension == Dimension::Volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = to_wgpu(shape.size, layers_to_make(shape)),
        .format = to_wgpu(shape.format),
        .mipLevelCount = unsign(shape.mips),
        .sampleCount = unsign(shape.samples)};
    texture_.reset(wgpuDeviceCreateTexture(device.handle(), &descriptor));
    if (const std::string error = device.take_error(); !error.empty())
        fail("the back end \"{}\" can't make a {}×{} texture of {}: {}", backend_name(device),
             shape.size.width, shape.size.height, name_of(shape.format), error);
}

void Texture::write(PixelRect area, std::span<const std::byte> texels) {
    const WGPUExtent3D size = to_wgpu(Size{area.width, area.height}, shape_.layers);
    const WGPUTexelCopyTextureInfo destination{.texture = texture_.get(),
                                               .origin = {unsign(area.x), unsign(area.y), 0},
                                               .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = size.width * info(shape_.format).bytes,
                                           .rowsPerImage = size.height};
    const Device::Busy busy(device_);
    wgpuQueueWriteTexture(device_.queue(), &destination, texels.data(), texels.size(), &layout, &size);
}

Pixels Texture::read() const {
    Download download;
    Commands commands(device_);
    download.start(commands, *this);
    commands.submit();
    download.submitted();
    device_.wait_until_idle();
    device_.check();

    const std::string bytes = download.take();
    Pixels pixels(size());
    std::memcpy(static_cast<void*>(pixels.data.data()), bytes.data(), bytes.size());
    return pixels;
}

WGPUTextureView Texture::attachment(int layer, int mip) {
    Owned<WGPUTextureViewImpl>& view = attachments_[{layer, mip}];
    if (!view) {
        const WGPUTextureViewDescriptor descriptor{.format = to_wgpu(shape_.format),
                                                   .dimension = WGPUTextureViewDimension_2D,
                                                   .baseMipLevel = unsign(mip),
                                                   .mipLevelCount = 1,
                                                   .baseArrayLayer = unsign(layer),
                                                   .arrayLayerCount = 1,
                                                   .aspect = WGPUTextureAspect_All};
        view.reset(wgpuTextureCreateView(texture_.get(), &descriptor));
    }
    return view.get();
}

WGPUTextureView Texture::view(int mip) {
    Owned<WGPUTextureViewImpl>& view = views_[mip];
    if (!view) {
        const WGPUTextureViewDescriptor descriptor{
            .dimension = to_wgpu(shape_.dimension),
            .baseMipLevel = unsign(std::max(mip, 0)),
            .mipLevelCount = mip == all_mips ? unsign(shape_.mips) : 1,
            .arrayLayerCount = shape_.dimension == Dimension::Volume ? 1 : unsign(shape_.layers),
            .aspect = is_depth(shape_.format) ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All};
        view.reset(wgpuTextureCreateView(texture_.get(), &descriptor));
    }
    return view.get();
}

WGPUBindGroup Texture::binding(Filter filter) {
    Owned<WGPUBindGroupImpl>& group = bindings_[static_cast<std::size_t>(filter)];
    if (!group) {
        const std::array<WGPUBindGroupEntry, 2> entries{
            {{.binding = 0, .textureView = view()}, {.binding = 1, .sampler = device_.sampler({filter})}}};
        const WGPUBindGroupDescriptor descriptor{
            .layout = device_.texture_layout(), .entryCount = entries.size(), .entries = entries.data()};
        group.reset(wgpuDeviceCreateBindGroup(device_.handle(), &descriptor));
    }
    return group.get();
}

} // namespace molt::gpu
