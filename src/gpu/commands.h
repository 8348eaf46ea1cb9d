#pragma once

#include "gpu/pipeline.h"
#include "gpu/texture.h"

#include <cstddef>
#include <optional>

namespace molt::gpu {

/// A vertex buffer that is filled anew each frame, and grows to fit.
class StreamBuffer {
public:
    explicit StreamBuffer(Device& device) : device_(device) {}

    void write(std::span<const std::byte> bytes);
    [[nodiscard]] WGPUBufferImpl* handle() const { return buffer_.get(); }

private:
    Device& device_;
    Owned<WGPUBufferImpl> buffer_;
    std::size_t capacity_ = 0;
};

/// Records render passes, one after another, for a single submission.
class Commands {
public:
    explicit Commands(Device& device);

    /// Ends the current pass and starts one on `target`. `clear` is written as it is, not premultiplied.
    void begin_pass(WGPUTextureViewImpl* target, std::optional<Color> clear);

    void set_pipeline(const Pipeline& pipeline);
    void set_instances(const StreamBuffer& buffer);
    void set_texture(Texture& texture, Filter filter);
    /// `area` must lie inside the target.
    void set_scissor(PixelRect area);
    void draw_quads(std::uint32_t first, std::uint32_t count);

    void submit();

    [[nodiscard]] WGPUCommandEncoderImpl* handle() const { return encoder_.get(); }

private:
    void end_pass();

    Device& device_;
    Owned<WGPUCommandEncoderImpl> encoder_;
    Owned<WGPURenderPassEncoderImpl> pass_;
};

} // namespace molt::gpu
