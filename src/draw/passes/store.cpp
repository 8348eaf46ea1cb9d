#include "draw/passes/store.h"

#include "core/rounding.h"
#include "gpu/buffer.h"

namespace molt {

Store::Store(std::string bytes) : size_(static_cast<std::uint32_t>(bytes.size())), bytes_(std::move(bytes)) {}

Store::Store(std::size_t size) : size_(static_cast<std::uint32_t>(size)) {}

Store::~Store() = default;

gpu::Buffer& Store::buffer(gpu::Device& device) {
    if (!buffer_) {
        buffer_ = std::make_unique<gpu::Buffer>(device, round_up(size_, block_size), gpu::Buffer::Use::Any);
        std::string bytes = std::move(bytes_);
        bytes.resize(round_up(bytes.size(), 4));
        buffer_->write(0, std::as_bytes(std::span(bytes)));
    }
    return *buffer_;
}

} // namespace molt
