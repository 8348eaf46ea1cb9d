#pragma once

#include "gpu/formats.h"
#include "gpu/render_state.h"

namespace molt::gpu {

inline constexpr std::size_t max_vertex_buffers = 4, max_vertex_inputs = 16;

/// What a pass draws onto.
struct PassFormats {
    std::array<Format, max_color_targets> colors{};
    std::uint8_t color_count = 0, samples = 1;
    bool has_depth = false;
    Format depth = Format::Depth;

    friend bool operator==(const PassFormats&, const PassFormats&) = default;
};

/// Where each input of the vertex stage comes from, in the order of `EntryPoint::inputs`.
struct VertexLayout {
    struct Input {
        std::uint16_t offset = 0;
        std::uint8_t buffer = 0, components = 0;
        Scalar scalar = Scalar::F32;

        friend bool operator==(const Input&, const Input&) = default;
    };

    std::array<Input, max_vertex_inputs> inputs{};
    std::array<std::uint16_t, max_vertex_buffers> strides{};
    std::uint8_t buffer_count = 0, per_instance = 0; ///< The second has a bit for each buffer.

    friend bool operator==(const VertexLayout& a, const VertexLayout& b) {
        return a.buffer_count == b.buffer_count &&
               (a.buffer_count == 0 ||
                (a.per_instance == b.per_instance && a.strides == b.strides && a.inputs == b.inputs));
    }
};

/// All that tells a program's pipelines apart. A compute program uses only `unfiltered`.
struct PipelineKey {
    /// A bit for each slot that has a texture which can't be filtered, or a sampler which doesn't filter.
    std::uint64_t unfiltered = 0;
    PassFormats formats;
    RenderState state;
    VertexLayout vertices;
    bool wide_indices = true; ///< Matters to strips, whose largest index starts them again.

    friend bool operator==(const PipelineKey&, const PipelineKey&) = default;
};

} // namespace molt::gpu
