#include "gpu/formats.h"

#include "gpu/wgpu_enums.h"

#include <bit>

namespace molt::gpu {
namespace {

using enum FormatInfo::Channel;

struct Row {
    WGPUTextureFormat wgpu;
    FormatInfo info;
};

constexpr std::array<Row, 16> rows{{
    {WGPUTextureFormat_RGBA8Unorm, {Byte, 4, 4, "rgba8unorm"}},
    {WGPUTextureFormat_RGBA8UnormSrgb, {Byte, 4, 4}},
    {WGPUTextureFormat_R8Unorm, {Byte, 1, 1}},
    {WGPUTextureFormat_RG8Unorm, {Byte, 2, 2}},
    {WGPUTextureFormat_R16Float, {Half, 1, 2}},
    {WGPUTextureFormat_RG16Float, {Half, 2, 4}},
    {WGPUTextureFormat_RGBA16Float, {Half, 4, 8, "rgba16float"}},
    {WGPUTextureFormat_R32Float, {Float, 1, 4, "r32float"}},
    {WGPUTextureFormat_RG32Float, {Float, 2, 8}},
    {WGPUTextureFormat_RGBA32Float, {Float, 4, 16, "rgba32float"}},
    {WGPUTextureFormat_R32Uint, {Uint, 1, 4, "r32uint"}},
    {WGPUTextureFormat_RGBA32Uint, {Uint, 4, 16, "rgba32uint"}},
    {WGPUTextureFormat_Depth32Float, {Depth, 1, 4}},
    {WGPUTextureFormat_Depth24PlusStencil8, {Depth, 1, 4}},
    {WGPUTextureFormat_BGRA8Unorm, {Byte, 4, 4}},
    {WGPUTextureFormat_BGRA8UnormSrgb, {Byte, 4, 4}},
}};

} // namespace

const FormatInfo& info(Format format) {
    return rows[static_cast<std::size_t>(format)].info;
}

WGPUTextureFormat to_wgpu(Format format) {
    return rows[static_cast<std::size_t>(format)].wgpu;
}

std::string_view name_of(Format format) {
    return format_names.at(static_cast<std::size_t>(format));
}

std::optional<Format> storage_format(std::string_view name) {
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (!name.empty() && rows[i].info.storage_name == name) return static_cast<Format>(i);
    return std::nullopt;
}

std::size_t TextureShape::bytes() const {
    return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) *
           static_cast<std::size_t>(layers) * info(format).bytes;
}

int full_mips(Size size) {
    return std::bit_width(static_cast<unsigned>(std::max(size.width, size.height)));
}

} // namespace molt::gpu
