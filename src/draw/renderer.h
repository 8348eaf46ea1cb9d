#pragma once

#include "draw/collage.h"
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
    /// How a batch's geometry reaches the vertex shader.
    enum class Feed { Quads, Stamps, PosedStamps, Specks, StampedSpecks, PosedSpecks };
    static bool is_specks(Feed feed) { return feed >= Feed::Specks; }

    const gpu::Pipeline& pipeline_for(const Batch& batch, Feed feed);
    /// Binds all that a batch is drawn with, but for a crowd's model.
    void set_up(gpu::Commands& commands, const Batch& batch, Feed feed);
    void upload_stamps(const DrawList& list);
    void draw_crowd(gpu::Commands& commands, const Batch& crowd, const Quad& model);

    gpu::Device& device_;
    gpu::Shader shader_;
    gpu::StreamBuffer quads_, stamps_, models_;
    std::size_t models_used_ = 0; ///< In bytes.
    Specks specks_;
    Collage collage_;
    Sheet blank_; ///< Bound for batches that sample nothing.
    PassPlayer player_;
    /// By the target's format, the feed, the shader and the blend mode. Each is compiled at first use.
    std::map<std::tuple<gpu::Format, Feed, std::size_t, gpu::Blend>, gpu::Pipeline> pipelines_;
    const gpu::Pipeline* current_ = nullptr; ///< In the pass that is being recorded.
};

} // namespace molt
