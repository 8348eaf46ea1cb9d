#pragma once

#include "core/geometry.h"
#include "gpu/shaders/shader_code.h"

#include <optional>
#include <string_view>

namespace molt::gpu {

inline constexpr std::size_t max_color_targets = 8;

enum class Format : std::uint8_t {
    Rgba8,
    Rgba8Srgb,
    R8,
    Rg8,
    R16f,
    Rg16f,
    Rgba16f,
    R32f,
    Rg32f,
    Rgba32f,
    R32u,
    Rgba32u,
    Depth,
    DepthStencil,
    // Only windows have these.
    Bgra8,
    Bgra8Srgb,
};

inline constexpr std::array<std::string_view, 14> format_names{
    "rgba8", "rgba8_srgb", "r8",      "rg8",  "r16f",    "rg16f", "rgba16f",
    "r32f",  "rg32f",      "rgba32f", "r32u", "rgba32u", "depth", "depth_stencil"};

struct FormatInfo {
    enum class Channel : std::uint8_t { Byte, Half, Float, Uint, Depth };

    Channel channel = Channel::Byte;
    std::uint32_t channels = 4, bytes = 4;
    std::string_view storage_name; ///< As WGSL calls it, if a shader can write to it.

    /// What a channel is, unless it is a byte.
    [[nodiscard]] Scalar scalar() const {
        return channel == Channel::Half ? Scalar::F16 : channel == Channel::Uint ? Scalar::U32 : Scalar::F32;
    }
    /// Whether it can be blended and multisampled. Those that can't are filtered only by some devices.
    [[nodiscard]] bool smooth() const { return channel == Channel::Byte || channel == Channel::Half; }
};

[[nodiscard]] const FormatInfo& info(Format format);
[[nodiscard]] std::string_view name_of(Format format);
/// The format that WGSL calls `name` in a storage texture, if Molt has it.
[[nodiscard]] std::optional<Format> storage_format(std::string_view name);
[[nodiscard]] inline bool is_depth(Format format) {
    return format == Format::Depth || format == Format::DepthStencil;
}

struct TextureShape {
    Size size;
    Format format = Format::Rgba8;
    Dimension dimension = Dimension::Flat;
    int layers = 1; ///< Six for a cube; a volume's depth.
    int mips = 1, samples = 1;
    bool storage = false; ///< Whether shaders may write to it.

    friend bool operator==(const TextureShape&, const TextureShape&) = default;

    [[nodiscard]] Size size_at(int mip) const {
        return {std::max(size.width >> mip, 1), std::max(size.height >> mip, 1)};
    }
    /// Of all the layers of the first level.
    [[nodiscard]] std::size_t bytes() const;
};

/// The number of levels from `size` down to one pixel.
[[nodiscard]] int full_mips(Size size);

} // namespace molt::gpu
