#pragma once

#include "gpu/buffer.h"
#include "gpu/pipeline.h"
#include "gpu/texture.h"

namespace molt::gpu {

/// What a render pass draws onto.
struct Attachments {
    struct Target {
        WGPUTextureViewImpl* view = nullptr;
        WGPUTextureViewImpl* resolved = nullptr; ///< If `view` is multisampled.
        std::optional<std::array<float, 4>> clear;
    };

    std::span<const Target> colors;
    WGPUTextureViewImpl* depth = nullptr;
    bool has_stencil = false;
    std::optional<float> clear_depth;
    std::optional<std::uint8_t> clear_stencil;
};

/// Records passes and copies, one after another, for a single submission. Each ends the pass before it.
class Commands {
public:
    explicit Commands(Device& device);

    void begin_pass(const Attachments& attachments);
    /// `clear` is written as it is, not premultiplied.
    void begin_pass(WGPUTextureViewImpl* target, std::optional<Color> clear);
    void begin_compute();
    void end_pass();
    void copy(const Buffer& from, std::size_t from_offset, const Buffer& to, std::size_t to_offset,
              std::size_t size);

    void set_pipeline(WGPURenderPipelineImpl* pipeline);
    void set_pipeline(WGPUComputePipelineImpl* pipeline);
    void set_group(std::uint32_t index, WGPUBindGroupImpl* group,
                   std::span<const std::uint32_t> offsets = {});
    void set_vertices(std::uint32_t slot, const Buffer& buffer, std::size_t offset, std::size_t size);
    void set_indices(const Buffer& buffer, std::size_t offset, std::size_t size, bool wide);
    /// `area` must lie inside the target.
    void set_scissor(PixelRect area);
    /// What clip space is stretched over, in pixels. It may reach beyond the target.
    void set_viewport(Rect area);
    void set_stencil_reference(std::uint32_t reference);

    void draw(std::uint32_t first, std::uint32_t count, std::uint32_t first_instance = 0,
              std::uint32_t instances = 1);
    void draw_indexed(std::uint32_t first, std::uint32_t count, std::uint32_t instances);
    void dispatch(std::array<std::uint32_t, 3> groups);

    void submit();

    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] WGPUCommandEncoderImpl* handle() const { return encoder_.get(); }

private:
    Device& device_;
    Owned<WGPUCommandEncoderImpl> encoder_;
    Owned<WGPURenderPassEncoderImpl> pass_;
    Owned<WGPUComputePassEncoderImpl> compute_;
};

} // namespace molt::gpu
