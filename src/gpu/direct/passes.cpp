#include "gpu/direct/passes.h"

#include "core/error.h"
#include "gpu/direct/native.h"
#include "gpu/shaders/clean_text.h"

namespace molt::gpu::direct {
namespace {

/// For each the driver takes tens of kilobytes.
constexpr std::size_t max_passes = 10'000;

WGPUColor to_native(const std::array<double, 4>& color) {
    const auto channel = [&](std::size_t index) { return finite("a colour", color.at(index)); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

WGPURenderPassColorAttachment color_attachment(const RenderPassDescriptor::Color& color) {
    return {.view = color.view->handle.get(),
            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
            .resolveTarget = color.resolve ? color.resolve->handle.get() : nullptr,
            .loadOp = as<WGPULoadOp>(Choice::LoadOp, color.load_op),
            .storeOp = as<WGPUStoreOp>(Choice::StoreOp, color.store_op),
            .clearValue = to_native(color.clear_value)};
}

/// WebGPU wants no operations for what the format lacks, or for what is only read.
WGPURenderPassDepthStencilAttachment depth_attachment(const RenderPassDescriptor& descriptor) {
    const auto& [depth, stencil] = std::tie(descriptor.depth, descriptor.stencil);
    const TexelInfo format = texel_info(descriptor.depth_view->texture->shape().format);
    WGPURenderPassDepthStencilAttachment made{.view = descriptor.depth_view->handle.get(),
                                              .depthClearValue = finite("the depth", depth.clear_value),
                                              .depthReadOnly = depth.read_only,
                                              .stencilClearValue =
                                                  static_cast<std::uint32_t>(stencil.clear_value),
                                              .stencilReadOnly = stencil.read_only};
    if (format.depth && !depth.read_only) {
        made.depthLoadOp = as<WGPULoadOp>(Choice::LoadOp, depth.load_op);
        made.depthStoreOp = as<WGPUStoreOp>(Choice::StoreOp, depth.store_op);
    }
    if (format.stencil && !stencil.read_only) {
        made.stencilLoadOp = as<WGPULoadOp>(Choice::LoadOp, stencil.load_op);
        made.stencilStoreOp = as<WGPUStoreOp>(Choice::StoreOp, stencil.store_op);
    }
    return made;
}

void check_counts(RenderPass::Counts counts) {
    check_range("a draw's last vertex or index", std::uint64_t{counts.first} + counts.count, 0, INT32_MAX);
    check_range("a draw's last instance", std::uint64_t{counts.first_instance} + counts.instances, 0,
                INT32_MAX);
}

/// All that a buffer has from `offset` on, which must be something.
std::uint64_t rest_of(const Buffer& buffer, std::uint64_t offset, std::uint64_t step) {
    const std::uint64_t size = buffer.checked_size(offset, whole_size, step, 1);
    if (size == 0) fail("the buffer has no bytes from offset {} on", offset);
    return size;
}

} // namespace

Pass::Pass(std::shared_ptr<Encoder> encoder) : encoder_(std::move(encoder)) {
    encoder_->start_command();
    if (encoder_->passes_ == max_passes) fail("an encoder can take {} passes", max_passes);
}

void Pass::begun() {
    ++encoder_->passes_;
    encoder_->in_pass_ = true;
    check("begin the pass");
}

void Pass::check_open() const {
    if (!render_ && !compute_) fail("the pass has ended");
}

void Pass::start_command() {
    check_open();
    encoder_->count_command();
}

void Pass::set_bind_group(std::uint32_t index, const std::shared_ptr<BindGroup>& group) {
    start_command();
    check_range("a bind group's index", index, 0, max_bind_groups - 1);
    use(group);
    for (const auto& [resource, changed] : group->uses) use(resource, changed);
    if (render_)
        wgpuRenderPassEncoderSetBindGroup(render_.get(), index, group->handle.get(), 0, nullptr);
    else
        wgpuComputePassEncoderSetBindGroup(compute_.get(), index, group->handle.get(), 0, nullptr);
    check("set the bind group");
}

void Pass::end() {
    check_open();
    check_groups_popped();
    {
        const Device::Busy busy(encoder_->device());
        render_ ? wgpuRenderPassEncoderEnd(render_.get()) : wgpuComputePassEncoderEnd(compute_.get());
    }
    render_.reset();
    compute_.reset();
    encoder_->in_pass_ = false;
    check("end the pass");
}

ComputePass::ComputePass(std::shared_ptr<Encoder> of_encoder, const ComputePassDescriptor& descriptor)
    : Pass(std::move(of_encoder)) {
    const std::string label = clean_text(descriptor.label);
    const WGPUComputePassDescriptor made{.label = to_wgpu(label)};
    compute_.reset(wgpuCommandEncoderBeginComputePass(encoder(), &made));
    begun();
}

void ComputePass::set_pipeline(const ComputePipeline& pipeline) {
    start_command();
    wgpuComputePassEncoderSetPipeline(compute_.get(), pipeline.handle.get());
    check("set the pipeline");
}

void ComputePass::dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    start_command();
    wgpuComputePassEncoderDispatchWorkgroups(compute_.get(), x, y, z);
    check("dispatch");
}

RenderPass::RenderPass(std::shared_ptr<Encoder> of_encoder, const RenderPassDescriptor& descriptor)
    : Pass(std::move(of_encoder)) {
    if (descriptor.colors.empty() && !descriptor.depth_view) fail_missing("attachment");
    check_range("the number of colour attachments", descriptor.colors.size(), 0, max_attachments);
    std::array<WGPURenderPassColorAttachment, max_attachments> colors{};
    std::ranges::transform(descriptor.colors, colors.begin(), color_attachment);
    WGPURenderPassDepthStencilAttachment depth{};
    if (descriptor.depth_view) {
        depth = depth_attachment(descriptor);
        use(descriptor.depth_view->texture, true);
    }
    for (const RenderPassDescriptor::Color& color : descriptor.colors) {
        use(color.view->texture, true);
        if (color.resolve) use(color.resolve->texture, true);
    }
    const std::string label = clean_text(descriptor.label);
    const WGPURenderPassDescriptor made{.label = to_wgpu(label),
                                        .colorAttachmentCount = descriptor.colors.size(),
                                        .colorAttachments = colors.data(),
                                        .depthStencilAttachment = depth.view ? &depth : nullptr};
    render_.reset(wgpuCommandEncoderBeginRenderPass(encoder(), &made));
    begun();
}

void RenderPass::set_pipeline(const RenderPipeline& pipeline) {
    start_command();
    wgpuRenderPassEncoderSetPipeline(render_.get(), pipeline.handle.get());
    check("set the pipeline");
}

void RenderPass::set_vertex_buffer(std::uint32_t slot, const std::shared_ptr<Buffer>& buffer,
                                   std::uint64_t offset) {
    start_command();
    check_range("a vertex buffer's slot", slot, 0, max_vertex_slots - 1);
    const std::uint64_t size = rest_of(*buffer, offset, 4);
    use(buffer);
    wgpuRenderPassEncoderSetVertexBuffer(render_.get(), slot, buffer->handle(), offset, size);
    check("set the vertex buffer");
}

void RenderPass::set_index_buffer(const std::shared_ptr<Buffer>& buffer, std::uint32_t format,
                                  std::uint64_t offset) {
    start_command();
    const auto width = as<WGPUIndexFormat>(Choice::IndexFormat, format);
    const std::uint64_t size = rest_of(*buffer, offset, width == WGPUIndexFormat_Uint16 ? 2 : 4);
    use(buffer);
    wgpuRenderPassEncoderSetIndexBuffer(render_.get(), buffer->handle(), width, offset, size);
    check("set the index buffer");
}

void RenderPass::set_viewport(const std::array<double, 6>& numbers) {
    start_command();
    const auto at = [&](std::size_t index) { return finite("a viewport", numbers.at(index)); };
    wgpuRenderPassEncoderSetViewport(render_.get(), at(0), at(1), at(2), at(3), at(4), at(5));
    check("set the viewport");
}

void RenderPass::set_scissor(const Region& area) {
    start_command();
    check_range("a scissor rectangle's numbers", std::max({area.x, area.y, area.width, area.height}), 0,
                1 << 16);
    wgpuRenderPassEncoderSetScissorRect(render_.get(), area.x, area.y, area.width, area.height);
    check("set the scissor rectangle");
}

void RenderPass::set_stencil_reference(std::uint32_t reference) {
    start_command();
    wgpuRenderPassEncoderSetStencilReference(render_.get(), reference);
    check("set the stencil reference");
}

void RenderPass::set_blend_constant(const std::array<double, 4>& color) {
    start_command();
    const WGPUColor constant = to_native(color);
    wgpuRenderPassEncoderSetBlendConstant(render_.get(), &constant);
    check("set the blend constant");
}

void RenderPass::draw(Counts counts) {
    start_command();
    check_counts(counts);
    wgpuRenderPassEncoderDraw(render_.get(), counts.count, counts.instances, counts.first,
                              counts.first_instance);
    check("draw");
}

void RenderPass::draw_indexed(Counts counts, std::int32_t base_vertex) {
    start_command();
    check_counts(counts);
    wgpuRenderPassEncoderDrawIndexed(render_.get(), counts.count, counts.instances, counts.first, base_vertex,
                                     counts.first_instance);
    check("draw");
}

void RenderPass::draw_indirect(const std::shared_ptr<Buffer>& buffer, std::uint64_t offset, bool indexed) {
    start_command();
    (void)buffer->checked_size(offset, (indexed ? 5 : 4) * sizeof(std::uint32_t));
    use(buffer);
    const auto call = indexed ? wgpuRenderPassEncoderDrawIndexedIndirect : wgpuRenderPassEncoderDrawIndirect;
    call(render_.get(), buffer->handle(), offset);
    check("draw");
}

} // namespace molt::gpu::direct
