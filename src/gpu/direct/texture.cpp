#include "gpu/direct/texture.h"

#include "core/error.h"
#include "gpu/direct/native.h"
#include "gpu/shaders/clean_text.h"
#include "gpu/texture.h"

namespace molt::gpu::direct {
namespace {

constexpr std::uint64_t max_bytes = 256 << 20;
constexpr std::uint32_t max_layers = 2048, max_mips = 14;
/// All but the transient one, which is only a hint.
constexpr std::uint32_t real_usages = 31;

bool is_volume(const TextureDescriptor& shape) {
    return native(Choice::TextureDimension, shape.dimension) == WGPUTextureDimension_3D;
}

/// Of a view's mips or layers, of which there are `all`.
void check_part(std::string_view base_name, std::uint32_t base, std::string_view count_name,
                std::uint32_t count, std::uint32_t all) {
    check_range(base_name, base, 0, all - 1);
    if (count != whole_count) check_range(count_name, count, 1, all - base);
}

} // namespace

Texture::Texture(const SharedContext& context, TextureDescriptor descriptor)
    : Resource(context), shape_(std::move(descriptor)) {
    check_range("a texture's width", shape_.width, 1, max_image_side);
    check_range("a texture's height", shape_.height, 1, max_image_side);
    check_range("depth_or_array_layers", shape_.depth_or_array_layers, 1, max_layers);
    check_range("mip_level_count", shape_.mip_level_count, 1, max_mips);
    if (shape_.sample_count != 1 && shape_.sample_count != 4)
        fail("sample_count must be 1 or 4, not {}", shape_.sample_count);
    if (bytes() > max_bytes)
        fail("a texture can take {} MB, and this would take {}", max_bytes >> 20, bytes() >> 20);
    const std::string label = clean_text(shape_.label);
    const WGPUTextureDescriptor made{.label = to_wgpu(label),
                                     .usage = native(Choice::TextureUsage, shape_.usage) & real_usages,
                                     .dimension =
                                         as<WGPUTextureDimension>(Choice::TextureDimension, shape_.dimension),
                                     .size = {shape_.width, shape_.height, shape_.depth_or_array_layers},
                                     .format = as<WGPUTextureFormat>(Choice::TextureFormat, shape_.format),
                                     .mipLevelCount = shape_.mip_level_count,
                                     .sampleCount = shape_.sample_count};
    shape_.dimension = made.dimension;
    texture_.reset(wgpuDeviceCreateTexture(device().handle(), &made));
    context->check("make the texture");
}

Texture::Texture(const SharedContext& context, const gpu::Texture& shared)
    : Resource(context), shape_{.usage = real_usages,
                                .dimension = WGPUTextureDimension_2D,
                                .format = rgba8_unorm,
                                .width = static_cast<std::uint32_t>(shared.size().width),
                                .height = static_cast<std::uint32_t>(shared.size().height)},
      texture_(shared.handle()) {
    wgpuTextureAddRef(shared.handle());
}

std::uint64_t Texture::bytes() const {
    return std::uint64_t{texel_info(shape_.format).bytes} * shape_.width * shape_.height *
           shape_.depth_or_array_layers * shape_.sample_count;
}

WGPUTexture Texture::handle() const {
    if (!texture_) fail("the texture has been destroyed");
    return texture_.get();
}

void Texture::check(const Region& region) const {
    check_range("the mip level", region.mip, 0, shape_.mip_level_count - 1);
    const auto shrunk = [&](std::uint32_t side) { return std::max(side >> region.mip, 1u); };
    const std::uint32_t width = shrunk(shape_.width), height = shrunk(shape_.height);
    if (std::uint64_t{region.x} + region.width > width || std::uint64_t{region.y} + region.height > height)
        fail("{}×{} texels at {}, {} don't fit in the texture, which is {}×{} at that level", region.width,
             region.height, region.x, region.y, width, height);
    const std::uint32_t layers = shape_.depth_or_array_layers;
    check_range("depth_or_array_layers", region.layers, 0, is_volume(shape_) ? shrunk(layers) : layers);
}

void Texture::write(const Region& region, std::string_view texels, std::uint32_t bytes_per_row) {
    const WGPUTexelCopyTextureInfo start = start_of(*this, region);
    if (region.empty()) return;
    const WGPUExtent3D extent = extent_of(region);
    const WGPUTexelCopyBufferLayout layout{
        0, bytes_per_row != 0 ? bytes_per_row : region.width * texel_info(shape_.format).bytes,
        region.height};
    prepare();
    {
        const Device::Busy busy(device());
        wgpuQueueWriteTexture(device().queue(), &start, texels.data(), texels.size(), &layout, &extent);
    }
    context()->check("write to the texture");
    context()->queued(texels.size());
    written();
}

TextureView::TextureView(const std::shared_ptr<Texture>& of, const TextureViewDescriptor& descriptor)
    : Resource(of->context()), texture(of) {
    const TextureDescriptor& shape = texture->shape();
    check_part("base_mip_level", descriptor.base_mip_level, "mip_level_count", descriptor.mip_level_count,
               shape.mip_level_count);
    check_part("base_array_layer", descriptor.base_array_layer, "array_layer_count",
               descriptor.array_layer_count, is_volume(shape) ? 1 : shape.depth_or_array_layers);
    const std::string label = clean_text(descriptor.label);
    const WGPUTextureViewDescriptor made{
        .label = to_wgpu(label),
        .format = as_given<WGPUTextureFormat>(Choice::TextureFormat, descriptor.format),
        .dimension = as_given<WGPUTextureViewDimension>(Choice::TextureViewDimension, descriptor.dimension),
        .baseMipLevel = descriptor.base_mip_level,
        .mipLevelCount = descriptor.mip_level_count,
        .baseArrayLayer = descriptor.base_array_layer,
        .arrayLayerCount = descriptor.array_layer_count,
        .aspect = as<WGPUTextureAspect>(Choice::TextureAspect, descriptor.aspect)};
    handle.reset(wgpuTextureCreateView(texture->handle(), &made));
    context()->check("make the view");
}

Sampler::Sampler(const SharedContext& context, const SamplerDescriptor& descriptor) : Resource(context) {
    check_range("max_anisotropy", descriptor.max_anisotropy, 1, UINT16_MAX);
    const std::string label = clean_text(descriptor.label);
    const WGPUSamplerDescriptor made{
        .label = to_wgpu(label),
        .addressModeU = as<WGPUAddressMode>(Choice::AddressMode, descriptor.address_mode_u),
        .addressModeV = as<WGPUAddressMode>(Choice::AddressMode, descriptor.address_mode_v),
        .addressModeW = as<WGPUAddressMode>(Choice::AddressMode, descriptor.address_mode_w),
        .magFilter = as<WGPUFilterMode>(Choice::FilterMode, descriptor.mag_filter),
        .minFilter = as<WGPUFilterMode>(Choice::FilterMode, descriptor.min_filter),
        .mipmapFilter = as<WGPUMipmapFilterMode>(Choice::MipmapFilterMode, descriptor.mipmap_filter),
        .lodMinClamp = finite("lod_min_clamp", descriptor.lod_min_clamp),
        .lodMaxClamp = finite("lod_max_clamp", descriptor.lod_max_clamp),
        .compare = as_given<WGPUCompareFunction>(Choice::CompareFunction, descriptor.compare),
        .maxAnisotropy = static_cast<std::uint16_t>(descriptor.max_anisotropy)};
    handle.reset(wgpuDeviceCreateSampler(device().handle(), &made));
    context->check("make the sampler");
}

} // namespace molt::gpu::direct
