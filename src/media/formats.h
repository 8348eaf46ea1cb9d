#pragma once

// What image.cpp and the file of each format share. Other folders use media/image.h.

#include "media/animation.h"
#include "media/image.h"

#include <cstdint>
#include <optional>

namespace molt {

[[nodiscard]] bool is_jpeg(std::string_view bytes);
[[nodiscard]] bool is_webp(std::string_view bytes);

// Each of these takes bytes that start with its format's signature.
[[nodiscard]] Pixels decode_png(std::string_view bytes);
[[nodiscard]] Pixels decode_jpeg(std::string_view bytes);
[[nodiscard]] Pixels decode_bmp(std::string_view bytes);
[[nodiscard]] Pixels decode_gif(std::string_view bytes);
[[nodiscard]] Pixels decode_webp(std::string_view bytes);
[[nodiscard]] std::vector<AnimationFrame> decode_gif_frames(std::string_view bytes);
[[nodiscard]] std::vector<AnimationFrame> decode_webp_frames(std::string_view bytes);

/// SVG has no signature, so this takes any bytes, and gives nothing if they aren't SVG.
[[nodiscard]] std::optional<DecodedImage> decode_svg(std::string_view bytes);

/// The size that a header states. Throws if it is empty or over `max_image_side`, or there is no
/// memory for it.
Size checked_size(std::string_view format, std::int64_t width, std::int64_t height);

/// Throws if so many frames of that size are over `max_animation_pixels`.
void check_frame_count(std::string_view format, std::size_t count, Size size);

[[noreturn]] void fail_truncated(std::string_view format);
[[noreturn]] void fail_corrupt(std::string_view format, std::string_view cause);

} // namespace molt
