#include "gpu/texture.h"

#include "core/error.h"
#include "gpu/commands.h"
#include "gpu/webgpu_api.h"

#include <cstring>

namespace molt::gpu {
namespace {

constexpr std::uint32_t bytes_per_pixel = sizeof(Color);
constexpr std::uint32_t copy_row_alignment = 256;

WGPUExtent3D extent(int width, int height) {
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1};
}

} // namespace

Texture::Texture(Device& device, Size size) : device_(device), size_(size) {
    const WGPUTextureDescriptor descriptor{.usage = WGPUTextureUsage_TextureBinding |
                                                    WGPUTextureUsage_RenderAttachment |
                                                    WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = extent(size.width, size.height),
                                           .format = WGPUTextureFormat_RGBA8Unorm,
                                           .mipLevelCount = 1,
                                           .sampleCount = 1};
    texture_.reset(wgpuDeviceCreateTexture(device.handle(), &descriptor));
    device.check();
    view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
}

void Texture::write(PixelRect area, std::span<const Color> pixels) {
    const WGPUExtent3D size = extent(area.width, area.height);
    const WGPUTexelCopyTextureInfo destination{
        .texture = texture_.get(),
        .origin = {static_cast<std::uint32_t>(area.x), static_cast<std::uint32_t>(area.y), 0},
        .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{0, size.width * bytes_per_pixel, size.height};
    wgpuQueueWriteTexture(device_.queue(), &destination, pixels.data(), pixels.size_bytes(), &layout, &size);
}

Pixels Texture::read() const {
    const WGPUExtent3D size = extent(size_.width, size_.height);
    const std::uint32_t row = size.width * bytes_per_pixel;
    const std::uint32_t stride = (row + copy_row_alignment - 1) / copy_row_alignment * copy_row_alignment;
    const std::size_t bytes = std::size_t{stride} * size.height;
    const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                          .size = bytes};
    const Owned<WGPUBufferImpl> buffer(wgpuDeviceCreateBuffer(device_.handle(), &descriptor));

    Commands commands(device_);
    const WGPUTexelCopyTextureInfo source{.texture = texture_.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo destination{{0, stride, size.height}, buffer.get()};
    wgpuCommandEncoderCopyTextureToBuffer(commands.handle(), &source, &destination, &size);
    commands.submit();

    bool mapped = false;
    const auto done = [](WGPUMapAsyncStatus status, WGPUStringView, void* flag, void*) {
        *static_cast<bool*>(flag) = status == WGPUMapAsyncStatus_Success;
    };
    wgpuBufferMapAsync(buffer.get(), WGPUMapMode_Read, 0, bytes,
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = done, .userdata1 = &mapped});
    device_.wait_until_idle();
    device_.check();
    if (!mapped) fail("can't read a texture back from the GPU");

    Pixels pixels(size_);
    const auto* rows = static_cast<const char*>(wgpuBufferGetConstMappedRange(buffer.get(), 0, bytes));
    for (int y = 0; y < size_.height; ++y)
        std::memcpy(&pixels.at(0, y), rows + static_cast<std::size_t>(y) * stride, row);
    wgpuBufferUnmap(buffer.get());
    return pixels;
}

WGPUBindGroup Texture::binding(Filter filter) {
    Owned<WGPUBindGroupImpl>& group = bindings_[static_cast<std::size_t>(filter)];
    if (!group) {
        const std::array<WGPUBindGroupEntry, 2> entries{
            {{.binding = 0, .textureView = view()}, {.binding = 1, .sampler = device_.sampler(filter)}}};
        const WGPUBindGroupDescriptor descriptor{
            .layout = device_.texture_layout(), .entryCount = entries.size(), .entries = entries.data()};
        group.reset(wgpuDeviceCreateBindGroup(device_.handle(), &descriptor));
    }
    return group.get();
}

} // namespace molt::gpu
