#include "gpu/commands.h"

#include "gpu/webgpu_api.h"

#include <bit>

namespace molt::gpu {

void StreamBuffer::reserve(std::size_t size) {
    if (size <= capacity_) return;
    const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst,
                                          .size = std::bit_ceil(size)};
    capacity_ = 0;
    buffer_.reset(wgpuDeviceCreateBuffer(device_.handle(), &descriptor));
    device_.check();
    capacity_ = descriptor.size;
}

void StreamBuffer::write(std::size_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty())
        wgpuQueueWriteBuffer(device_.queue(), buffer_.get(), offset, bytes.data(), bytes.size());
}

Commands::Commands(Device& device)
    : device_(device), encoder_(wgpuDeviceCreateCommandEncoder(device.handle(), nullptr)) {}

void Commands::begin_pass(WGPUTextureView target, std::optional<Color> clear) {
    end_pass();
    const Color color = clear.value_or(transparent);
    const WGPURenderPassColorAttachment attachment{
        .view = target,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0}};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &attachment};
    pass_.reset(wgpuCommandEncoderBeginRenderPass(encoder_.get(), &descriptor));
}

void Commands::set_pipeline(const Pipeline& pipeline) {
    wgpuRenderPassEncoderSetPipeline(pass_.get(), pipeline.handle());
}

void Commands::set_vertices(const StreamBuffer& buffer) {
    wgpuRenderPassEncoderSetVertexBuffer(pass_.get(), 0, buffer.handle(), 0, WGPU_WHOLE_SIZE);
}

void Commands::set_texture(Texture& texture, Filter filter) {
    wgpuRenderPassEncoderSetBindGroup(pass_.get(), 0, texture.binding(filter), 0, nullptr);
}

void Commands::set_scissor(PixelRect area) {
    const auto unsign = [](int value) { return static_cast<std::uint32_t>(value); };
    wgpuRenderPassEncoderSetScissorRect(pass_.get(), unsign(area.x), unsign(area.y), unsign(area.width),
                                        unsign(area.height));
}

void Commands::set_viewport(Size target, float scale) {
    const auto width = static_cast<float>(target.width), height = static_cast<float>(target.height);
    wgpuRenderPassEncoderSetViewport(pass_.get(), width * (1 - scale) / 2, height * (1 - scale) / 2,
                                     width * scale, height * scale, 0, 1);
}

void Commands::draw_triangles(std::uint32_t first, std::uint32_t count) {
    wgpuRenderPassEncoderDraw(pass_.get(), count * 3, 1, first * 3, 0);
}

void Commands::draw_quads(std::uint32_t first, std::uint32_t count) {
    wgpuRenderPassEncoderDraw(pass_.get(), 4, count, 0, first);
}

void Commands::end_pass() {
    if (pass_) wgpuRenderPassEncoderEnd(pass_.get());
    pass_.reset();
}

void Commands::submit() {
    end_pass();
    const Owned<WGPUCommandBufferImpl> commands(wgpuCommandEncoderFinish(encoder_.get(), nullptr));
    device_.submit(commands.get());
}

} // namespace molt::gpu
