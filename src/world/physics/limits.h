#pragma once

#include <cstddef>

// The ranges in which single-precision sums stay finite, in metres, kilograms and seconds.

namespace molt::physics {

// In one simulation:
inline constexpr std::size_t max_bodies = 30'000, max_joints = 30'000, max_contacts = 65'536;

inline constexpr std::size_t max_shapes = 4096; ///< In one body.
inline constexpr float min_size = 0.005f, max_size = 10'000;
inline constexpr float min_mass = 1e-6f, max_mass = 1e9f;
inline constexpr float max_reach = 1e6f; ///< From the origin, along each axis.
inline constexpr float max_speed = 500, max_spin = 100;
inline constexpr float max_gravity = 10'000;

} // namespace molt::physics
