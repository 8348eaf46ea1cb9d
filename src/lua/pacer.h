#pragma once

#include <cstddef>

namespace molt::lua {

/// Sizes the steps of Lua's incremental collector, so that each byte allocated pays for about as much of its
/// time.
///
/// Left alone, Lua rests until the heap has grown two and a half times, and then does a whole cycle within a
/// frame or two. With this it seldom rests, and frames that make as much garbage take as long. It goes by
/// counts of bytes alone, never by a clock.
class Pacer {
public:
    /// Lua's parameter "pause", to go with this pace.
    static constexpr int pause = 150;

    /// How the collector stands, in bytes.
    struct Heap {
        std::ptrdiff_t in_use = 0;
        std::ptrdiff_t threshold = 0; ///< The `in_use` at which a step falls due. Each step sets it anew.
        std::ptrdiff_t marked = 0;    ///< Found alive by the cycle under way.
    };

    /// `step_bytes` is Lua's parameter "stepsize".
    explicit Pacer(std::ptrdiff_t step_bytes) : step_bytes_(step_bytes) {}

    /// Lua's parameter "stepmul" for the step that is due. It may be asked more than once before that.
    [[nodiscard]] int multiplier(const Heap& heap);

private:
    std::ptrdiff_t step_bytes_;
    Heap last_;
    std::ptrdiff_t live_ = 0; ///< What the last whole cycle marked.
    double rate_ = 0;         ///< The multiplier for a step that is just due.
    double given_ = 0;
};

} // namespace molt::lua
