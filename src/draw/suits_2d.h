#pragma once

#include "draw/sheet.h"

namespace molt {

/// Whether 2D drawing can read it, or land on it. It works on colours as they are stored, and an sRGB format
/// would turn those into linear light.
[[nodiscard]] inline bool suits_2d(const Sheet& sheet) {
    return sheet.is_picture() && sheet.shape().format != gpu::Format::Rgba8Srgb;
}

inline constexpr std::string_view suiting_2d = "2D, of bytes or 16-bit floats, and not sRGB";

} // namespace molt
