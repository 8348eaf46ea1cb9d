#include "gpu/surface.h"

#include "gpu/commands.h"
#include "gpu/webgpu_api.h"

#include <algorithm>
#include <cmath>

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

void Surface::present(Texture& picture, Rect area, Size size) {
    // Configuring a surface with no area, or one larger than a texture can be, aborts.
    if (size.empty()) return;
    size = {std::min(size.width, device_.limits().texture_side),
            std::min(size.height, device_.limits().texture_side)};
    const Owned<WGPUTextureImpl> texture = next_texture(size);
    if (!texture) return;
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
    show();
}

} // namespace molt::gpu
