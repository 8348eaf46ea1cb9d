#include "gpu/direct/encoder.h"

#include "core/error.h"
#include "gpu/direct/native.h"

namespace molt::gpu::direct {
namespace {

constexpr std::size_t max_commands = 500'000;
constexpr std::uint32_t query_bytes = 8, query_alignment = 256;

WGPUTexelCopyBufferInfo start_of(const Buffer& buffer, Rows rows) {
    check_range("bytes_per_row", rows.bytes_per_row, 0, 1 << 24);
    check_range("rows_per_image", rows.rows_per_image, 0, 1 << 16);
    const auto stride = [](std::uint32_t given) { return given == 0 ? WGPU_COPY_STRIDE_UNDEFINED : given; };
    return {{0, static_cast<std::uint32_t>(stride(rows.bytes_per_row)),
             static_cast<std::uint32_t>(stride(rows.rows_per_image))},
            buffer.handle()};
}

} // namespace

void Recorder::push_debug_group() {
    start_command();
    ++debug_groups_;
}

void Recorder::pop_debug_group() {
    start_command();
    if (debug_groups_ == 0) fail("there is no debug group to pop");
    --debug_groups_;
}

void Recorder::check_groups_popped() const {
    if (debug_groups_ > 0) fail("a debug group has been pushed and not popped");
}

void CommandBuffer::submit() {
    if (!commands_) fail("the command buffer has been submitted already");
    for (const auto& [resource, changed] : uses_) resource->prepare();
    const Owned<WGPUCommandBufferImpl> commands = std::move(commands_);
    const Uses uses = std::exchange(uses_, {});
    device().submit(commands.get());
    context()->check("submit the commands");
    for (const auto& [resource, changed] : uses)
        if (changed) resource->written();
}

Encoder::Encoder(const SharedContext& context)
    : Resource(context), encoder_(wgpuDeviceCreateCommandEncoder(device().handle(), nullptr)) {
    context->check("make the command encoder");
}

void Encoder::count_command() {
    if (commands_ == max_commands) fail("an encoder can take {} commands", max_commands);
    ++commands_;
}

void Encoder::start_command() {
    if (!encoder_) fail("the encoder has finished");
    if (in_pass_) fail("the encoder has a pass that is still open; call its end first");
    count_command();
}

void Encoder::copy(const SharedBuffer& from, std::uint64_t from_offset, const SharedBuffer& to,
                   std::uint64_t to_offset, std::uint64_t size) {
    start_command();
    if (from == to) fail("a buffer can't be copied to itself");
    size = to->checked_size(to_offset, from->checked_size(from_offset, size));
    if (size == 0) return;
    use(from);
    use(to, true);
    wgpuCommandEncoderCopyBufferToBuffer(encoder_.get(), from->handle(), from_offset, to->handle(), to_offset,
                                         size);
    context()->check("copy the buffer");
}

void Encoder::copy(const SharedBuffer& from, Rows rows, const SharedTexture& to, const Region& region) {
    start_command();
    const WGPUTexelCopyBufferInfo source = start_of(*from, rows);
    const WGPUTexelCopyTextureInfo destination = start_of(*to, region);
    const WGPUExtent3D extent = extent_of(region);
    if (region.empty()) return;
    use(from);
    use(to, true);
    wgpuCommandEncoderCopyBufferToTexture(encoder_.get(), &source, &destination, &extent);
    context()->check("copy to the texture");
}

void Encoder::copy(const SharedTexture& from, const Region& region, const SharedBuffer& to, Rows rows) {
    start_command();
    const WGPUTexelCopyTextureInfo source = start_of(*from, region);
    const WGPUTexelCopyBufferInfo destination = start_of(*to, rows);
    const WGPUExtent3D extent = extent_of(region);
    if (region.empty()) return;
    use(from);
    use(to, true);
    wgpuCommandEncoderCopyTextureToBuffer(encoder_.get(), &source, &destination, &extent);
    context()->check("copy from the texture");
}

void Encoder::copy(const SharedTexture& from, const Region& from_region, const SharedTexture& to,
                   const Region& to_region) {
    start_command();
    const WGPUTexelCopyTextureInfo source = start_of(*from, from_region),
                                   destination = start_of(*to, to_region);
    const WGPUExtent3D extent = extent_of(to_region);
    if (to_region.empty()) return;
    use(from);
    use(to, true);
    wgpuCommandEncoderCopyTextureToTexture(encoder_.get(), &source, &destination, &extent);
    context()->check("copy the texture");
}

void Encoder::clear(const SharedBuffer& buffer, std::uint64_t offset, std::uint64_t size) {
    start_command();
    size = buffer->checked_size(offset, size);
    if (size == 0) return;
    use(buffer, true);
    wgpuCommandEncoderClearBuffer(encoder_.get(), buffer->handle(), offset, size);
    context()->check("clear the buffer");
}

void Encoder::resolve(const QuerySet& queries, std::uint32_t first, std::uint32_t count,
                      const SharedBuffer& to, std::uint64_t offset) {
    if (queries.destroyed) fail("the query set has been destroyed");
    check_range("the first query", first, 0, queries.count - 1);
    check_range("the number of queries", count, 0, queries.count - first);
    check_multiple("the offset", offset, query_alignment);
    clear(to, offset, std::uint64_t{count} * query_bytes);
}

std::shared_ptr<CommandBuffer> Encoder::finish() {
    commands_ = 0; // a full one can still finish
    start_command();
    check_groups_popped();
    auto finished = std::make_shared<CommandBuffer>(context());
    {
        const Device::Busy busy(device());
        finished->commands_.reset(wgpuCommandEncoderFinish(encoder_.get(), nullptr));
    }
    encoder_.reset();
    finished->uses_ = std::exchange(uses_, {});
    context()->check("finish the commands");
    return finished;
}

} // namespace molt::gpu::direct
