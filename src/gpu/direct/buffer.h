#pragma once

#include "gpu/direct/context.h"

#include <optional>

namespace molt::gpu::direct {

struct BufferDescriptor {
    std::string label;
    std::uint64_t size = 0;
    std::uint32_t usage = 0;
    bool mapped_at_creation = false;
};

/// Mapping it gives a copy in memory, since submitting with a buffer that is really mapped aborts.
class Buffer final : public Resource {
public:
    Buffer(const SharedContext& context, const BufferDescriptor& descriptor);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::uint32_t usage() const { return usage_; }
    [[nodiscard]] bool mapped() const { return mapping_.has_value(); }

    /// Waits for the GPU.
    void map(std::uint32_t mode, std::uint64_t offset, std::uint64_t size);
    void unmap();
    // These two use its mapping, or else one of their own.
    [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t size);
    void write(std::uint64_t offset, std::string_view bytes);
    /// Takes effect ahead of the next commands submitted.
    void write_by_queue(std::uint64_t offset, std::string_view bytes);
    void destroy();

    /// The size of a range, which may be `whole_size`. Throws unless it is inside, and aligned.
    [[nodiscard]] std::uint64_t checked_size(std::uint64_t offset, std::uint64_t size,
                                             std::uint64_t offset_step = 4,
                                             std::uint64_t size_step = 4) const;
    /// Throws once it is destroyed.
    [[nodiscard]] WGPUBufferImpl* handle() const;
    void prepare() override;

private:
    struct Mapping {
        std::uint32_t mode = 0;
        std::uint64_t offset = 0;
        std::string bytes;

        /// Where a range of the buffer starts in `bytes`. Throws unless it is all there.
        [[nodiscard]] std::size_t place_of(std::uint64_t start, std::uint64_t size) const;
    };

    void check_mappable(std::uint32_t mode) const;
    [[nodiscard]] std::string download(std::uint64_t offset, std::uint64_t size) const;

    std::uint64_t size_;
    std::uint32_t usage_;
    Owned<WGPUBufferImpl> buffer_;
    std::optional<Mapping> mapping_;
};

struct QuerySetDescriptor {
    std::string label;
    std::uint32_t type = 0, count = 0;
};

/// No call starts a query, so WebGPU needn't know of it: each resolves to zero.
struct QuerySet {
    explicit QuerySet(const QuerySetDescriptor& descriptor);

    std::uint32_t type, count;
    bool destroyed = false;
};

} // namespace molt::gpu::direct
