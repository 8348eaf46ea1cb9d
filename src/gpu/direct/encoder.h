#pragma once

#include "gpu/direct/buffer.h"
#include "gpu/direct/texture.h"

namespace molt::gpu::direct {

/// An encoder or a pass. Molt's device drops debug markers, so they are only checked.
class Recorder {
public:
    Recorder() = default;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    virtual ~Recorder() = default;

    /// Throws unless it can take a command, and counts one.
    virtual void start_command() = 0;
    void push_debug_group();
    void pop_debug_group();

protected:
    void check_groups_popped() const;

private:
    std::size_t debug_groups_ = 0;
};

/// Commands that WebGPU has accepted.
class CommandBuffer final : public Resource {
public:
    using Resource::Resource;

    /// Once only.
    void submit();

private:
    friend class Encoder;

    Owned<WGPUCommandBufferImpl> commands_;
    Uses uses_;
};

/// How texels lie in a buffer. Either may be 0 if the copy has only one row, or one layer.
struct Rows {
    std::uint32_t bytes_per_row = 0, rows_per_image = 0;
};

/// WebGPU tells of most mistakes only at `finish`.
class Encoder final : public Resource, public Recorder {
public:
    using SharedBuffer = std::shared_ptr<Buffer>;
    using SharedTexture = std::shared_ptr<Texture>;

    explicit Encoder(const SharedContext& context);

    void copy(const SharedBuffer& from, std::uint64_t from_offset, const SharedBuffer& to,
              std::uint64_t to_offset, std::uint64_t size);
    void copy(const SharedBuffer& from, Rows rows, const SharedTexture& to, const Region& region);
    void copy(const SharedTexture& from, const Region& region, const SharedBuffer& to, Rows rows);
    /// The two regions are of one size.
    void copy(const SharedTexture& from, const Region& from_region, const SharedTexture& to,
              const Region& to_region);
    void clear(const SharedBuffer& buffer, std::uint64_t offset, std::uint64_t size);
    void resolve(const QuerySet& queries, std::uint32_t first, std::uint32_t count, const SharedBuffer& to,
                 std::uint64_t offset);
    [[nodiscard]] std::shared_ptr<CommandBuffer> finish();

    void start_command() override;

private:
    friend class Pass;

    void count_command();
    void use(const std::shared_ptr<Resource>& resource, bool changed = false) { uses_[resource] |= changed; }

    Owned<WGPUCommandEncoderImpl> encoder_;
    Uses uses_;
    bool in_pass_ = false;
    std::size_t commands_ = 0, passes_ = 0;
};

} // namespace molt::gpu::direct
