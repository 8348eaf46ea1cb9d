// The members of `Surface` that deal with a native window.

#include "core/error.h"
#include "gpu/surface.h"
#include "gpu/wgpu_enums.h"

#include <algorithm>
#include <utility>

namespace molt::gpu {

Format Surface::choose_format(const Adapter& adapter) {
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(adapter.surface.get(), adapter.handle.get(), &capabilities);
    const std::vector offered(capabilities.formats, capabilities.formats + capabilities.formatCount);
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    for (const Format format : {Format::Bgra8, Format::Rgba8, Format::Bgra8Srgb, Format::Rgba8Srgb})
        if (std::ranges::find(offered, to_wgpu(format)) != offered.end()) return format;
    fail("the adapter \"{}\" can't show 8-bit colour in this window", adapter.info.name);
}

Surface::~Surface() {
    device_.wait_until_idle();
    if (!size_.empty()) wgpuSurfaceUnconfigure(surface_);
}

void Surface::configure(Size size) {
    const WGPUSurfaceConfiguration configuration{.device = device_.handle(),
                                                 .format = to_wgpu(format_),
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = static_cast<std::uint32_t>(size.width),
                                                 .height = static_cast<std::uint32_t>(size.height),
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    wgpuSurfaceConfigure(surface_, &configuration);
    size_ = size;
}

Owned<WGPUTextureImpl> Surface::next_texture(Size size) {
    if (std::exchange(outdated_, false) || size != size_) configure(size);

    WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
    wgpuSurfaceGetCurrentTexture(surface_, &next);
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
        next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        if (next.texture) wgpuTextureRelease(next.texture);
        // Left to the next frame, by when the host has heard of a new size, or that the display is gone.
        outdated_ = next.status != WGPUSurfaceGetCurrentTextureStatus_Timeout;
        return nullptr;
    }
    return Owned<WGPUTextureImpl>(next.texture);
}

void Surface::show() {
    const Device::Busy busy(device_, true);
    wgpuSurfacePresent(surface_);
}

} // namespace molt::gpu
