#pragma once

#include "gpu/device.h"

#include <optional>
#include <span>

namespace molt::gpu {

/// It starts as zeros.
class Buffer {
public:
    enum class Use { Vertices, Any };

    Buffer(Device& device, std::size_t size, Use use);

    /// Takes effect ahead of the next commands submitted. The offset and the length are multiples of 4.
    void write(std::size_t offset, std::span<const std::byte> bytes);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint64_t id() const { return id_; }
    [[nodiscard]] WGPUBufferImpl* handle() const { return buffer_.get(); }

private:
    Device& device_;
    std::size_t size_;
    std::uint64_t id_;
    Owned<WGPUBufferImpl> buffer_;
};

/// A buffer that is filled anew each frame, and grows to fit.
class StreamBuffer {
public:
    explicit StreamBuffer(Device& device, Buffer::Use use = Buffer::Use::Vertices)
        : device_(device), use_(use) {}

    /// Growing loses what was written, so this comes first in a frame.
    void reserve(std::size_t size);
    void write(std::size_t offset, std::span<const std::byte> bytes) {
        if (buffer_) buffer_->write(offset, bytes);
    }
    /// Only once something has been reserved.
    [[nodiscard]] const Buffer& buffer() const { return *buffer_; }

private:
    Device& device_;
    Buffer::Use use_;
    std::unique_ptr<Buffer> buffer_;
};

} // namespace molt::gpu
