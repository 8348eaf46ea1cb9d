#pragma once

#include "draw/passes/calls.h"
#include "gpu/pipeline_key.h"

namespace molt {

/// How a draw's buffers feed the inputs of its vertex stage.
struct VertexFeed {
    gpu::VertexLayout layout;
    /// The source in each of the layout's buffers. One that feeds no input is left out.
    std::array<std::uint8_t, gpu::max_vertex_buffers> sources{};
    /// The rows that all the sources of each kind hold, if that is known.
    std::optional<std::uint32_t> vertices, instances;

    /// Throws unless each input is fed by exactly one source. `RowLayout` has the rules.
    VertexFeed(const gpu::EntryPoint& stage, std::span<const VertexSource> given);
};

} // namespace molt
