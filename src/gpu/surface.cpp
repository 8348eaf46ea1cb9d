#include "gpu/surface.h"

#include "core/error.h"
#include "gpu/commands.h"
#include "gpu/wgpu_enums.h"

#include <algorithm>
#include <utility>

namespace molt::gpu {
namespace {

constexpr std::string_view copy_shader = R"(
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
}

@fragment fn copy(in: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, picture_sampler, in.uv).rgb, 1);
}

// An sRGB swap chain encodes what it is given, so decode first.
@fragment fn copy_to_srgb(in: Corner) -> @location(0) vec4f {
    let c = textureSample(picture, picture_sampler, in.uv).rgb;
    return vec4f(select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045)), 1);
}
)";

Format choose_format(const Adapter& adapter) {
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(adapter.surface.get(), adapter.handle.get(), &capabilities);
    const std::vector offered(capabilities.formats, capabilities.formats + capabilities.formatCount);
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    for (const Format format : {Format::Bgra8, Format::Rgba8, Format::Bgra8Srgb, Format::Rgba8Srgb})
        if (std::ranges::find(offered, to_wgpu(format)) != offered.end()) return format;
    fail("the adapter \"{}\" can't show 8-bit colour in this window", adapter.info.name);
}

Pipeline make_copy(Device& device, Format format) {
    const bool srgb = format == Format::Bgra8Srgb || format == Format::Rgba8Srgb;
    return {device,
            Shader(device, copy_shader),
            {.vertex = "corner", .fragment = srgb ? "copy_to_srgb" : "copy", .format = format}};
}

} // namespace

Surface::Surface(Device& device)
    : device_(device), surface_(device.adapter().surface.get()), format_(choose_format(device.adapter())),
      copy_(make_copy(device, format_)) {}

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

void Surface::present(Texture& picture, Rect area, Size size) {
    // Configuring a surface with no area, or one larger than a texture can be, aborts.
    if (size.empty()) return;
    size = {std::min(size.width, device_.limits().texture_side),
            std::min(size.height, device_.limits().texture_side)};
    if (std::exchange(outdated_, false) || size != size_) configure(size);

    WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
    wgpuSurfaceGetCurrentTexture(surface_, &next);
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
        next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        if (next.texture) wgpuTextureRelease(next.texture);
        // Left to the next frame, by when the host has heard of a new size, or that the display is gone.
        outdated_ = next.status != WGPUSurfaceGetCurrentTextureStatus_Timeout;
        return;
    }
    const Owned<WGPUTextureImpl> texture(next.texture);
    const Owned<WGPUTextureViewImpl> view(wgpuTextureCreateView(texture.get(), nullptr));
    Commands commands(device_);
    commands.begin_pass(view.get(), black);
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    const Rect pixels{area.x * width, area.y * height, area.width * width, area.height * height};
    const bool same_size = std::lround(pixels.width) == picture.size().width &&
                           std::lround(pixels.height) == picture.size().height;
    commands.set_pipeline(copy_.handle());
    commands.set_viewport(pixels);
    commands.set_group(0, picture.binding(same_size ? Filter::Nearest : Filter::Linear));
    commands.draw(0, 4);
    commands.submit();
    const Device::Busy busy(device_, true);
    wgpuSurfacePresent(surface_);
}

} // namespace molt::gpu
