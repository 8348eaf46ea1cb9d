#pragma once

// What `Passes` is asked to do.

#include "draw/passes/store.h"
#include "draw/sheet.h"
#include "gpu/render_state.h"

#include <optional>
#include <span>

namespace molt {

struct ColorTarget {
    std::shared_ptr<Sheet> sheet;
    std::optional<std::array<float, 4>> clear; ///< Written as a shader's result would be.
    /// Where the samples of a multisampled pass are kept, for a caller that goes on with them in another
    /// pass. Without it, a pass that doesn't clear starts from the pixels of `sheet`.
    std::shared_ptr<Sheet> samples;
};

struct PassOptions {
    std::span<const ColorTarget> colors;
    std::shared_ptr<Sheet> depth; ///< With as many samples as the pass.
    bool own_depth = false;       ///< Gives the pass a depth and stencil buffer of its own instead.
    std::optional<float> clear_depth = 1.f;
    std::optional<std::uint8_t> clear_stencil = 0;
    int samples = 1; ///< 1 or 4.
    int layer = 0;   ///< Of those targets that have several.
    int mip = 0;     ///< Of those that have several. Drawing onto the first makes the others again.
};

struct VertexSource {
    BufferRange range;
    const RowLayout* rows = nullptr;
    bool per_instance = false;
};

struct DrawCall {
    gpu::RenderState state;
    std::span<const VertexSource> sources;
    std::optional<BufferRange> indices;
    bool wide_indices = true; ///< 32 bits, or else 16.

    std::uint32_t first = 0; ///< Vertex, or index.
    /// By default, all that the buffers hold from `first` on, and all of their instances or one.
    std::optional<std::uint32_t> count, instance_count;
    std::uint8_t stencil_reference = 0;
    std::optional<PixelRect> viewport; ///< What clip space is stretched over; the whole target by default.
};

} // namespace molt
