#include "gpu/buffer.h"

#include "core/memory.h"
#include "gpu/webgpu_api.h"

#include <bit>

namespace molt::gpu {

Buffer::Buffer(Device& device, std::size_t size, Use use)
    : device_(device), size_(size), id_(device.new_id()) {
    if (device.adapter().info.software) promise_memory(size);
    WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst, .size = size};
    if (use == Use::Any)
        descriptor.usage |= WGPUBufferUsage_Index | WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage |
                            WGPUBufferUsage_CopySrc;
    buffer_.reset(wgpuDeviceCreateBuffer(device.handle(), &descriptor));
    device.check();
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    const Device::Busy busy(device_);
    wgpuQueueWriteBuffer(device_.queue(), buffer_.get(), offset, bytes.data(), bytes.size());
}

void StreamBuffer::reserve(std::size_t size) {
    if (size > (buffer_ ? buffer_->size() : 0))
        buffer_ = std::make_unique<Buffer>(device_, std::bit_ceil(size), use_);
}

} // namespace molt::gpu
