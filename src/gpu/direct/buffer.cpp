#include "gpu/direct/buffer.h"

#include "core/error.h"
#include "gpu/commands.h"
#include "gpu/direct/constants.h"
#include "gpu/download.h"
#include "gpu/shaders/clean_text.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu::direct {
namespace {

/// What every WebGPU device has room for.
constexpr std::uint64_t max_size = 256 << 20;
constexpr std::uint64_t map_alignment = 8;

} // namespace

Buffer::Buffer(const SharedContext& context, const BufferDescriptor& descriptor)
    : Resource(context), size_(descriptor.size), usage_(native(Choice::BufferUsage, descriptor.usage)) {
    check_range("a buffer's size", size_, 0, max_size);
    if (descriptor.mapped_at_creation) {
        check_multiple("the size of a buffer that starts mapped", size_, 4);
        mapping_ = {map_write, 0, std::string(size_, '\0')};
    }
    const std::string label = clean_text(descriptor.label);
    const WGPUBufferDescriptor made{.label = to_wgpu(label),
                                    .usage = (usage_ & ~(map_read | map_write)) | WGPUBufferUsage_CopySrc |
                                             WGPUBufferUsage_CopyDst,
                                    .size = size_};
    buffer_.reset(wgpuDeviceCreateBuffer(device().handle(), &made));
    context->check("make the buffer");
}

WGPUBuffer Buffer::handle() const {
    if (!buffer_) fail("the buffer has been destroyed");
    return buffer_.get();
}

void Buffer::prepare() {
    (void)handle();
    if (mapping_) fail("the GPU can't use a buffer that is mapped; call its unmap first");
}

std::uint64_t Buffer::checked_size(std::uint64_t offset, std::uint64_t size, std::uint64_t offset_step,
                                   std::uint64_t size_step) const {
    (void)handle();
    if (offset > size_) fail("the offset {} is beyond the buffer, which has {} bytes", offset, size_);
    if (size == whole_size) size = size_ - offset;
    if (size > size_ - offset)
        fail("{} bytes at offset {} don't fit in the buffer, which has {}", size, offset, size_);
    check_multiple("the offset", offset, offset_step);
    check_multiple("the size", size, size_step);
    return size;
}

std::size_t Buffer::Mapping::place_of(std::uint64_t start, std::uint64_t size) const {
    if (start < offset || start + size > offset + bytes.size())
        fail("{} bytes at offset {} aren't all among the {} that are mapped at {}", size, start, bytes.size(),
             offset);
    return start - offset;
}

void Buffer::check_mappable(std::uint32_t mode) const {
    if (mode != map_read && mode != map_write) fail("{} is neither GPU::MAP_READ nor GPU::MAP_WRITE", mode);
    if ((usage_ & mode) == 0)
        fail("the buffer's usage lacks GPU::{}", mode == map_read ? "MAP_READ" : "MAP_WRITE");
}

std::string Buffer::download(std::uint64_t offset, std::uint64_t size) const {
    if (size == 0) return {};
    const gpu::Buffer part(device(), size, gpu::Buffer::Use::Any);
    Download download;
    Commands commands(device());
    wgpuCommandEncoderCopyBufferToBuffer(commands.handle(), handle(), offset, part.handle(), 0, size);
    download.start(commands, part, size);
    commands.submit();
    download.submitted();
    device().wait_until_idle();
    context()->check("read the buffer");
    return download.take();
}

void Buffer::map(std::uint32_t mode, std::uint64_t offset, std::uint64_t size) {
    size = checked_size(offset, size, map_alignment);
    if (mapping_) fail("the buffer is mapped already");
    check_mappable(mode);
    mapping_ = {mode, offset, download(offset, size)};
}

void Buffer::unmap() {
    const std::optional<Mapping> ended = std::exchange(mapping_, std::nullopt);
    if (ended && ended->mode == map_write) write_by_queue(ended->offset, ended->bytes);
}

std::string Buffer::read(std::uint64_t offset, std::uint64_t size) {
    size = checked_size(offset, size, map_alignment);
    if (mapping_) return mapping_->bytes.substr(mapping_->place_of(offset, size), size);
    check_mappable(map_read);
    return download(offset, size);
}

void Buffer::write(std::uint64_t offset, std::string_view bytes) {
    const std::uint64_t size = checked_size(offset, bytes.size(), map_alignment);
    if (!mapping_) {
        check_mappable(map_write);
        write_by_queue(offset, bytes);
        return;
    }
    if (mapping_->mode != map_write) fail("the buffer is mapped only for reading");
    mapping_->bytes.replace(mapping_->place_of(offset, size), size, bytes);
}

void Buffer::write_by_queue(std::uint64_t offset, std::string_view bytes) {
    prepare();
    if (checked_size(offset, bytes.size()) == 0) return;
    {
        const Device::Busy busy(device());
        wgpuQueueWriteBuffer(device().queue(), handle(), offset, bytes.data(), bytes.size());
    }
    context()->check("write to the buffer");
    context()->queued(bytes.size());
}

void Buffer::destroy() {
    buffer_.reset();
    mapping_.reset();
}

QuerySet::QuerySet(const QuerySetDescriptor& descriptor) : type(descriptor.type), count(descriptor.count) {
    (void)native(Choice::QueryType, type);
    check_range("a query set's count", count, 1, 4096);
}

} // namespace molt::gpu::direct
