#pragma once

#include "core/geometry.h"

#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

namespace molt {

/// The cosine and sine of evenly spaced angles round a circle, from 0. Those of quarter turns are exact.
extern const std::array<Vec2, 512> compass;

/// The cosine and sine of an angle, to within 2e-7, for drawing many things that turn. It is a few times as
/// quick as the library. Simulation mustn't use it, since its last bits aren't the library's.
[[nodiscard]] inline Vec2 quick_heading(float radians) {
    if (!(std::abs(radians) < 1e7f)) [[unlikely]]
        return {std::cos(radians), std::sin(radians)};
    constexpr double step = 2 * std::numbers::pi / compass.size();
    // A double this large has no fraction, so adding it rounds, and leaves the whole part in the low bits.
    constexpr double rounder = 0x1.8p52;
    const double steps = radians * (1 / step), nearest = steps + rounder;
    const Vec2 way =
        compass[static_cast<std::size_t>(std::bit_cast<std::uint64_t>(nearest) % compass.size())];
    const auto rest = static_cast<float>((steps - (nearest - rounder)) * step);
    return way + (Vec2{-way.y, way.x} - way * 0.5f * rest) * rest;
}

} // namespace molt
