#pragma once

#include <cstdint>

namespace molt::gpu {

enum class Topology : std::uint8_t { Triangles, TriangleStrip, Lines, LineStrip, Points };
/// A triangle's front is the side from which its corners go anticlockwise, with y up.
enum class Cull : std::uint8_t { None, Back, Front };
enum class Compare : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
enum class StencilAction : std::uint8_t {
    Keep,
    Zero,
    Replace,
    Invert,
    Increment,
    Decrement,
    IncrementWrap,
    DecrementWrap
};

struct BlendState {
    enum class Operation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };
    enum class Factor : std::uint8_t {
        Zero,
        One,
        Source,
        OneMinusSource,
        SourceAlpha,
        OneMinusSourceAlpha,
        Target,
        OneMinusTarget,
        TargetAlpha,
        OneMinusTargetAlpha
    };
    struct Rule {
        Operation operation = Operation::Add;
        Factor source = Factor::One, target = Factor::Zero;

        friend bool operator==(const Rule&, const Rule&) = default;
    };

    Rule color, alpha; ///< By default they replace what is there.

    friend bool operator==(const BlendState&, const BlendState&) = default;
};

/// How a premultiplied source combines with what is already there.
enum class Blend { Alpha, Add, Subtract, Multiply, Screen, Replace };
inline constexpr unsigned blend_count = 6;

[[nodiscard]] BlendState blend_state(Blend blend);

struct StencilState {
    Compare compare = Compare::Always;
    StencilAction pass = StencilAction::Keep, fail = StencilAction::Keep, depth_fail = StencilAction::Keep;
    std::uint8_t read_mask = 255, write_mask = 255;

    friend bool operator==(const StencilState&, const StencilState&) = default;
};

/// What a draw chooses about its pipeline. Depth and stencil count only in a pass that has them.
struct RenderState {
    Topology topology = Topology::Triangles;
    Cull cull = Cull::None;
    bool clockwise = false; ///< Swaps front and back, as a mirroring transform calls for.
    BlendState blend;
    bool color_write = true, depth_write = true, alpha_to_coverage = false;
    Compare depth_test = Compare::Less;
    StencilState stencil;
    /// Pushes triangles away, in the least steps of depth and by their slope.
    std::int32_t depth_bias = 0;
    float slope_bias = 0;

    friend bool operator==(const RenderState&, const RenderState&) = default;
};

enum class Filter : std::uint8_t { Linear, Nearest };
enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };

struct SamplerState {
    Filter filter = Filter::Linear; ///< Between texels, and between mipmaps.
    Wrap wrap_x = Wrap::Clamp, wrap_y = Wrap::Clamp;
    std::uint8_t anisotropy = 1;          ///< From 1 to 16; only with the linear filter.
    Compare compare = Compare::LessEqual; ///< Only for a comparison sampler.

    friend bool operator==(const SamplerState&, const SamplerState&) = default;

    /// All of it in one number.
    [[nodiscard]] std::uint64_t key() const {
        const auto at = [](int byte, auto field) { return static_cast<std::uint64_t>(field) << byte * 8; };
        return at(0, filter) | at(1, wrap_x) | at(2, wrap_y) | at(3, anisotropy) | at(4, compare);
    }
};

} // namespace molt::gpu
