#pragma once

#include "draw/specks.h"

namespace molt {

/// Turns draw lists into GPU work: one submission each.
class Renderer {
public:
    explicit Renderer(gpu::Device& device);

    /// Returns the number of draw calls made.
    int render(const DrawList& list);

private:
    const gpu::Pipeline& pipeline_for(const Batch& batch, bool as_specks);

    gpu::Device& device_;
    gpu::Shader shader_;
    gpu::StreamBuffer quads_;
    Specks specks_;
    Sheet blank_; ///< Bound for batches that sample nothing.
    /// By shader, then blend mode. Each is compiled at first use.
    std::array<std::array<std::optional<gpu::Pipeline>, gpu::blend_count>, 6> pipelines_;
};

} // namespace molt
