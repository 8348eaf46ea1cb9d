#include "draw/passes/checks.h"

#include "core/error.h"

namespace molt {
namespace {

/// What every WebGPU device allows, as it counts them.
constexpr std::uint32_t max_bytes_per_pixel = 32;

void check_place(const gpu::TextureShape& shape, const PassOptions& options) {
    if (shape.dimension == gpu::Dimension::Volume) fail("a 3D texture can't be drawn onto");
    if (shape.layers > 1 && options.layer >= shape.layers)
        fail("there is no layer {}: the target's go from 0 to {}", options.layer, shape.layers - 1);
    if (shape.mips > 1 && options.mip >= shape.mips)
        fail("there is no mip {}: the target's go from 0 to {}", options.mip, shape.mips - 1);
}

void check_colors(const PassOptions& options) {
    std::uint32_t bytes = 0;
    for (const ColorTarget& color : options.colors) {
        const gpu::Format format = color.sheet->shape().format;
        const gpu::FormatInfo& about = info(format);
        if (is_depth(format)) fail("a depth texture goes in the option \"depth\", not in \"target\"");
        if (options.samples > 1 && !about.smooth())
            fail("a target of {} can't be multisampled", name_of(format));
        if (std::ranges::count(options.colors, color.sheet, &ColorTarget::sheet) > 1)
            fail("a target is given twice");
        bytes += about.channels == 4 ? std::max(about.bytes, 8u) : about.bytes;
    }
    if (bytes > max_bytes_per_pixel)
        fail("a pass's targets can take {} bytes a pixel, with 8 for each rgba8, and these take {}",
             max_bytes_per_pixel, bytes);
}

bool writes(const gpu::Binding& binding) {
    return binding.kind == gpu::Binding::Kind::StorageTexture ||
           (binding.kind == gpu::Binding::Kind::Storage && binding.access != gpu::Access::Read);
}

} // namespace

Size check_targets(const PassOptions& options) {
    if (options.samples != 1 && options.samples != 4) fail("samples must be 1 or 4, not {}", options.samples);
    if (options.colors.size() > gpu::max_color_targets)
        fail("a pass can have {} targets, and this has {}", gpu::max_color_targets, options.colors.size());
    if (options.colors.empty() && !options.depth) fail("a pass needs a target, or a depth texture");
    if (options.layer < 0 || options.mip < 0) fail("layers and mips count from 0");
    if (options.clear_depth && !(*options.clear_depth >= 0 && *options.clear_depth <= 1))
        fail("clear_depth must be from 0 to 1, not {}", *options.clear_depth);
    check_colors(options);

    Size size;
    bool layered = false, mipmapped = false;
    const auto join = [&](const gpu::TextureShape& shape) {
        check_place(shape, options);
        layered |= shape.layers > 1;
        mipmapped |= shape.mips > 1;
        const Size own = shape.size_at(shape.mips > 1 ? options.mip : 0);
        if (!size.empty() && own != size)
            fail("a pass's targets must be of one size, and these are {}×{} and {}×{}", size.width,
                 size.height, own.width, own.height);
        size = own;
    };
    for (const ColorTarget& color : options.colors) join(color.sheet->shape());
    if (options.depth) {
        const gpu::TextureShape& shape = options.depth->shape();
        if (!is_depth(shape.format))
            fail(R"("depth" must be a texture of depth or depth_stencil, not of {})", name_of(shape.format));
        if (shape.samples != options.samples)
            fail("the pass has {} samples a pixel, and its depth texture has {}", options.samples,
                 shape.samples);
        join(shape);
    }
    if (options.layer > 0 && !layered) fail("there is no layer {}: the target has one", options.layer);
    if (options.mip > 0 && !mipmapped) fail("there is no mip {}: the target has no mipmaps", options.mip);
    return size;
}

void settle_state(gpu::RenderState& state, const gpu::Program& program, const gpu::PassFormats& formats) {
    if (!program.entry(gpu::Stage::Fragment) && formats.color_count > 0)
        fail("{} has no fragment stage, so it can draw only in a pass with a depth texture and no target",
             program.name());
    if (state.blend != gpu::BlendState())
        for (const gpu::Format format : std::span(formats.colors).first(formats.color_count))
            if (!info(format).smooth()) fail("a target of {} can't be blended", name_of(format));
    if (state.stencil != gpu::StencilState() && formats.depth != gpu::Format::DepthStencil)
        fail(R"("stencil" needs a pass with depth = true, or with a depth_stencil texture)");
    if (formats.samples == 1) state.alpha_to_coverage = false;
    if (!formats.has_depth || state.topology > gpu::Topology::TriangleStrip) {
        state.depth_bias = 0;
        state.slope_bias = 0;
    }
    if (!formats.has_depth) {
        state.depth_test = gpu::Compare::Less;
        state.depth_write = true;
    }
}

void check_viewport(PixelRect viewport) {
    constexpr int most = max_image_side;
    if (viewport.empty() || std::max(viewport.width, viewport.height) > most ||
        std::max(viewport.x, viewport.y) >= most || std::min(viewport.x, viewport.y) < -most)
        fail("a viewport's sides must be from 1 to {} pixels, and its corner as near as that", most);
}

bool check_hazards(const gpu::Program& program, std::span<const PassList::Resource> resources,
                   const PassList::Render* pass) {
    const std::span slots = program.parameters().slots();
    bool writing = false;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const PassList::Resource& resource = resources[i];
        const gpu::Binding& binding = *slots[i].binding;
        if (pass && resource.sheet && (resource.sheet == pass->depth || pass->draws_onto(*resource.sheet)) &&
            (resource.mip < 0 || resource.mip == pass->mip))
            fail("in {}, \"{}\" is given a texture that this pass draws onto", program.name(), binding.name);
        if (!writes(binding)) continue;
        writing = true;
        for (const PassList::Resource& other : resources)
            if (&other != &resource && other.sheet == resource.sheet &&
                other.range.store == resource.range.store)
                fail("in {}, \"{}\" writes to something that this call also uses in another way; use two and "
                     "swap them",
                     program.name(), binding.name);
    }
    return writing;
}

} // namespace molt
