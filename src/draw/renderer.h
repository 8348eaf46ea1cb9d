#pragma once

#include "draw/passes/player.h"
#include "draw/specks.h"

namespace molt {

/// Turns a frame's 2D drawing and passes into GPU work, in the order made and in one submission.
class Renderer {
public:
    explicit Renderer(gpu::Device& device);

    /// Returns the number of draw calls made.
    int render(const DrawList& list, PassList& passes);

private:
    const gpu::Pipeline& pipeline_for(const Batch& batch, bool as_specks);

    gpu::Device& device_;
    gpu::Shader shader_;
    gpu::StreamBuffer quads_;
    Specks specks_;
    Sheet blank_; ///< Bound for batches that sample nothing.
    PassPlayer player_;
    /// By the target's format, the shader and the blend mode. Each is compiled at first use.
    std::map<std::tuple<gpu::Format, std::size_t, gpu::Blend>, gpu::Pipeline> pipelines_;
};

} // namespace molt
