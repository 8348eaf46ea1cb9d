#pragma once

#include "core/color.h"

/// The colours of what Molt itself shows over a game.
namespace molt::palette {

inline constexpr Color paper = Color::rgb(0x171a26), well = Color::rgb(0x0d0f17);
inline constexpr Color bright = Color::rgb(0xf2f4f8), dim = Color::rgb(0xa3acc2);
inline constexpr Color red = Color::rgb(0xff6b7a), amber = Color::rgb(0xffc857), mint = Color::rgb(0x73e3c0);

} // namespace molt::palette
