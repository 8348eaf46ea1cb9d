#include "media/image.h"

#include "core/error.h"
#include "core/memory.h"
#include "media/formats.h"

namespace molt {
namespace {

constexpr std::string_view known_formats = "PNG, JPEG, BMP, GIF, WebP or SVG";

} // namespace

bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8\xff");
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

DecodedImage decode_image(std::string_view bytes) {
    if (bytes.empty()) fail("the file is empty; an image must be {}", known_formats);
    if (bytes.starts_with("\x89PNG")) return {decode_png(bytes)};
    if (is_jpeg(bytes)) return {decode_jpeg(bytes)};
    if (bytes.starts_with("BM")) return {decode_bmp(bytes)};
    if (bytes.starts_with("GIF8")) return {decode_gif(bytes)};
    if (is_webp(bytes)) return {decode_webp(bytes)};
    if (auto svg = decode_svg(bytes)) return std::move(*svg);
    fail("unknown image format; an image must be {}", known_formats);
}

std::vector<AnimationFrame> decode_animation(std::string_view bytes) {
    if (bytes.starts_with("GIF8")) return decode_gif_frames(bytes);
    if (is_webp(bytes)) return decode_webp_frames(bytes);
    return {{decode_image(bytes).pixels}};
}

void check_frame_count(std::string_view format, std::size_t count, Size size) {
    if (count > max_animation_pixels / static_cast<std::size_t>(size.width * size.height))
        fail("the {} is too long: {} frames of {}x{} are over the limit of {} pixels", format, count,
             size.width, size.height, max_animation_pixels);
}

Size checked_size(std::string_view format, std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) fail_corrupt(format, fmt("its size is {}x{}", width, height));
    if (width > max_image_side || height > max_image_side)
        fail("the {} is too large: {}x{} pixels, and the limit is {} a side", format, width, height,
             max_image_side);
    check_memory(static_cast<std::uint64_t>(width * height) * sizeof(Color));
    return {static_cast<int>(width), static_cast<int>(height)};
}

void fail_truncated(std::string_view format) {
    fail("truncated {}: the file ends too soon", format);
}

void fail_corrupt(std::string_view format, std::string_view cause) {
    fail("corrupt {}: {}", format, cause);
}

} // namespace molt
