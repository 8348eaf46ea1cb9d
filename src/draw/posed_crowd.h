#pragma once

#include "draw/canvas.h"

#include <bit>

namespace molt {

/// Starts a crowd of small things that differ in size and turn, and packs its `PosedStamp`s.
/// Lengths are in the caller's units, and go from a member's centre to a side.
class PosedCrowd {
public:
    /// So many are worth a draw call of their own.
    static constexpr std::size_t least = 2048;

    struct Members {
        std::shared_ptr<Sheet> sheet;
        gpu::Filter filter = gpu::Filter::Linear;
        /// `Box` is an ellipse here, and `Solid` a box whose edges are soft unless it is upright.
        Quad::Kind kind = Quad::Kind::Sprite;
        std::array<float, 4> uv{};
    };

    /// Members may be nearly twice as long as `longest`. Gives nothing, and starts nothing, if that is too
    /// many pixels for a stamp to place their edges well.
    [[nodiscard]] static std::optional<PosedCrowd> start(Canvas& canvas, const Affine& to_pixels,
                                                         float longest, const Members& members);

    [[nodiscard]] bool holds(Vec2 way) const { return std::abs(way.x) < limit_ && std::abs(way.y) < limit_; }
    /// For a way that it `holds`.
    [[nodiscard]] PosedStamp::Way packed(Vec2 way) const {
        // A float this large has no fraction, so adding it rounds, and leaves the whole part in the low bits.
        const auto low_bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0x1.8p23f); };
        return (low_bits(way.x * steps_) & 0xffff) | low_bits(way.y * steps_) << 16;
    }

private:
    explicit PosedCrowd(float model) : steps_(PosedStamp::steps / model), limit_(model * 1.999f) {}

    float steps_; ///< In a unit.
    float limit_;
};

} // namespace molt
