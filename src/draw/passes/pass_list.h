#pragma once

#include "core/rounding.h"
#include "draw/passes/calls.h"
#include "gpu/program.h"

#include <variant>

namespace molt {

namespace gpu {
class Download;
}

/// A frame's passes, dispatches and copies, as `Passes` has checked them. It needs no device, and keeps its
/// memory between frames. Each batch of the `DrawList` says how many of its steps come first.
struct PassList {
    /// The offset alignment that satisfies every device.
    static constexpr std::uint32_t alignment = 256;
    static constexpr std::size_t max_stream = std::size_t{128} << 20, max_calls = 500'000;
    /// For each the driver takes tens of kilobytes.
    static constexpr std::size_t max_steps = 10'000;

    /// What is in a slot. The slot's kind says which field counts.
    struct Resource {
        std::shared_ptr<Sheet> sheet;
        BufferRange range;
        gpu::SamplerState sampler;
        int mip = -1; ///< One level of the sheet, or all.

        friend bool operator==(const Resource&, const Resource&) = default;
    };

    /// All that neighbouring calls tend to share.
    struct Setup {
        std::shared_ptr<gpu::Program> program;
        std::shared_ptr<gpu::Program::Variant> variant;
        /// Where its resources start: one for each slot, then the vertex buffers, then any index buffer.
        std::uint32_t first_resource = 0;
        bool indexed = false;
    };

    struct Call {
        std::uint32_t setup = 0;
        std::uint32_t first_offset = 0;        ///< Of those of its dynamic uniforms.
        std::array<std::uint32_t, 3> counts{}; ///< The first vertex, vertices and instances; or workgroups.
        PixelRect scissor, viewport;
        std::uint8_t stencil_reference = 0;
    };

    struct Calls {
        std::uint32_t first = 0, count = 0;
    };
    struct Render {
        std::array<ColorTarget, gpu::max_color_targets> colors; ///< Up to the first with no sheet.
        std::shared_ptr<Sheet> depth;
        std::optional<float> clear_depth;
        std::optional<std::uint8_t> clear_stencil;
        int layer = 0, mip = 0;
        Calls calls;

        [[nodiscard]] bool draws_onto(const Sheet& sheet) const {
            return std::ranges::any_of(colors,
                                       [&](const ColorTarget& color) { return color.sheet.get() == &sheet; });
        }
    };
    struct Compute {
        Calls calls;
    };
    struct Write {
        std::uint32_t stream_offset = 0;
        BufferRange to;
    };
    struct Read {
        std::shared_ptr<Sheet> sheet;
        std::shared_ptr<Store> store; ///< If there is no sheet.
        std::shared_ptr<gpu::Download> download;
    };
    using Step = std::variant<std::monostate, Render, Compute, Write, Read>;

    std::vector<Step> steps;
    std::vector<Call> calls;
    std::vector<Setup> setups;
    std::vector<Resource> resources;
    std::vector<std::uint32_t> offsets;
    std::uint64_t resets = 0;

    /// Makes room in the stream, which is uploaded in one piece, and returns its offset.
    [[nodiscard]] std::uint32_t allocate(std::size_t size) {
        const std::size_t offset = used_;
        if (size > stream_.size() - offset) [[unlikely]]
            grow(size);
        used_ = round_up(offset + size, alignment);
        return static_cast<std::uint32_t>(offset);
    }
    [[nodiscard]] std::span<std::byte> stream() { return {stream_.data(), used_}; }

    /// Moves the steps from `first` on, so that they start at `to`, which is no later.
    void move_steps(std::uint32_t first, std::uint32_t to) {
        std::rotate(steps.begin() + to, steps.begin() + first, steps.end());
    }
    /// Takes back the passes onto `target`.
    void discard(const Sheet& target);
    void reset();

private:
    void grow(std::size_t more);

    std::vector<std::byte> stream_;
    std::size_t used_ = 0;
};

} // namespace molt
