#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace molt::world {

/// A place in `easing_names`.
enum class Easing : std::uint8_t { Linear };

// clang-format off
inline constexpr auto easing_names = std::to_array<std::string_view>({
    "linear",
    "sine_in", "sine_out", "sine_in_out",
    "quad_in", "quad_out", "quad_in_out",
    "cubic_in", "cubic_out", "cubic_in_out",
    "quart_in", "quart_out", "quart_in_out",
    "quint_in", "quint_out", "quint_in_out",
    "expo_in", "expo_out", "expo_in_out",
    "circ_in", "circ_out", "circ_in_out",
    "back_in", "back_out", "back_in_out",
    "elastic_in", "elastic_out", "elastic_in_out",
    "bounce_in", "bounce_out", "bounce_in_out",
});
// clang-format on

/// Exactly 0 up to a `t` of 0, and 1 from 1 on. In between, back and elastic go beyond those.
[[nodiscard]] double ease(Easing easing, double t);

} // namespace molt::world
