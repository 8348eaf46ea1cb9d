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

    /// Growing loses what was written, so this comes first in a frame.
    void reserve(std::size_t size);
    /// Takes effect ahead of the next commands submitted.
    void write(std::size_t offset, std::span<const std::byte> bytes);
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
    void set_vertices(const StreamBuffer& buffer);
    void set_texture(Texture& texture, Filter filter);
    /// `area` must lie inside the target.
    void set_scissor(PixelRect area);
    /// Makes clip space `scale` times as large as the target, about its centre.
    void set_viewport(Size target, float scale);
    void draw_quads(std::uint32_t first, std::uint32_t count);
    void draw_triangles(std::uint32_t first, std::uint32_t count);

    void submit();

    [[nodiscard]] WGPUCommandEncoderImpl* handle() const { return encoder_.get(); }

private:
    void end_pass();

    Device& device_;
    Owned<WGPUCommandEncoderImpl> encoder_;
    Owned<WGPURenderPassEncoderImpl> pass_;
};

} // namespace molt::gpu
