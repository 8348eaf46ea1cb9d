#include "gpu/commands.h"

#include "gpu/webgpu_api.h"

namespace molt::gpu {
namespace {

WGPULoadOp load_op(bool clear) {
    return clear ? WGPULoadOp_Clear : WGPULoadOp_Load;
}

} // namespace

Commands::Commands(Device& device)
    : device_(device), encoder_(wgpuDeviceCreateCommandEncoder(device.handle(), nullptr)) {}

void Commands::begin_pass(const Attachments& attachments) {
    end_pass();
    std::array<WGPURenderPassColorAttachment, max_color_targets> colors{};
    std::ranges::transform(attachments.colors, colors.begin(), [](const Attachments::Target& target) {
        const auto [r, g, b, a] = target.clear.value_or(std::array<float, 4>());
        return WGPURenderPassColorAttachment{
            .view = target.view,
            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
            .resolveTarget = target.resolved,
            .loadOp = load_op(target.clear.has_value()),
            .storeOp = WGPUStoreOp_Store,
            .clearValue = {clear_channel(r), clear_channel(g), clear_channel(b), clear_channel(a)}};
    });
    WGPURenderPassDepthStencilAttachment depth{.view = attachments.depth,
                                               .depthLoadOp = load_op(attachments.clear_depth.has_value()),
                                               .depthStoreOp = WGPUStoreOp_Store,
                                               .depthClearValue = attachments.clear_depth.value_or(0)};
    if (attachments.has_stencil) {
        depth.stencilLoadOp = load_op(attachments.clear_stencil.has_value());
        depth.stencilStoreOp = WGPUStoreOp_Store;
        depth.stencilClearValue = attachments.clear_stencil.value_or(0);
    }
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = attachments.colors.size(),
                                              .colorAttachments = colors.data(),
                                              .depthStencilAttachment = attachments.depth ? &depth : nullptr};
    pass_.reset(wgpuCommandEncoderBeginRenderPass(encoder_.get(), &descriptor));
}

void Commands::begin_pass(WGPUTextureView target, std::optional<Color> clear) {
    const Attachments::Target only{.view = target,
                                   .clear = clear ? std::optional(clear->floats()) : std::nullopt};
    begin_pass({.colors = {&only, 1}});
}

void Commands::begin_compute() {
    end_pass();
    compute_.reset(wgpuCommandEncoderBeginComputePass(encoder_.get(), nullptr));
}

void Commands::end_pass() {
    const Device::Busy busy(device_);
    if (pass_) wgpuRenderPassEncoderEnd(pass_.get());
    if (compute_) wgpuComputePassEncoderEnd(compute_.get());
    pass_.reset();
    compute_.reset();
}

void Commands::copy(const Buffer& from, std::size_t from_offset, const Buffer& to, std::size_t to_offset,
                    std::size_t size) {
    end_pass();
    wgpuCommandEncoderCopyBufferToBuffer(encoder_.get(), from.handle(), from_offset, to.handle(), to_offset,
                                         size);
}

void Commands::set_pipeline(WGPURenderPipeline pipeline) {
    wgpuRenderPassEncoderSetPipeline(pass_.get(), pipeline);
}

void Commands::set_pipeline(WGPUComputePipeline pipeline) {
    wgpuComputePassEncoderSetPipeline(compute_.get(), pipeline);
}

void Commands::set_group(std::uint32_t index, WGPUBindGroup group, std::span<const std::uint32_t> offsets) {
    if (compute_)
        wgpuComputePassEncoderSetBindGroup(compute_.get(), index, group, offsets.size(), offsets.data());
    else
        wgpuRenderPassEncoderSetBindGroup(pass_.get(), index, group, offsets.size(), offsets.data());
}

void Commands::set_vertices(std::uint32_t slot, const Buffer& buffer, std::size_t offset, std::size_t size) {
    wgpuRenderPassEncoderSetVertexBuffer(pass_.get(), slot, buffer.handle(), offset, size);
}

void Commands::set_indices(const Buffer& buffer, std::size_t offset, std::size_t size, bool wide) {
    wgpuRenderPassEncoderSetIndexBuffer(pass_.get(), buffer.handle(),
                                        wide ? WGPUIndexFormat_Uint32 : WGPUIndexFormat_Uint16, offset, size);
}

void Commands::set_scissor(PixelRect area) {
    const auto unsign = [](int value) { return static_cast<std::uint32_t>(value); };
    wgpuRenderPassEncoderSetScissorRect(pass_.get(), unsign(area.x), unsign(area.y), unsign(area.width),
                                        unsign(area.height));
}

void Commands::set_viewport(Rect area) {
    wgpuRenderPassEncoderSetViewport(pass_.get(), area.x, area.y, area.width, area.height, 0, 1);
}

void Commands::set_stencil_reference(std::uint32_t reference) {
    wgpuRenderPassEncoderSetStencilReference(pass_.get(), reference);
}

void Commands::draw(std::uint32_t first, std::uint32_t count, std::uint32_t first_instance,
                    std::uint32_t instances) {
    wgpuRenderPassEncoderDraw(pass_.get(), count, instances, first, first_instance);
}

void Commands::draw_indexed(std::uint32_t first, std::uint32_t count, std::uint32_t instances) {
    wgpuRenderPassEncoderDrawIndexed(pass_.get(), count, instances, first, 0, 0);
}

void Commands::dispatch(std::array<std::uint32_t, 3> groups) {
    wgpuComputePassEncoderDispatchWorkgroups(compute_.get(), groups[0], groups[1], groups[2]);
}

void Commands::submit() {
    end_pass();
    Owned<WGPUCommandBufferImpl> commands;
    {
        const Device::Busy busy(device_);
        commands.reset(wgpuCommandEncoderFinish(encoder_.get(), nullptr));
    }
    device_.submit(commands.get());
}

} // namespace molt::gpu
