#include "rgss/bitmap/loading.h"

#include "media/image.h"
#include "media/lenient_png.h"
#include "rgss/bitmap/raster.h"

namespace molt::rgss {
namespace {

bool is_png(const Paths::File& file) {
    return file.bytes.starts_with("\x89PNG");
}

auto naming_errors(const Paths::File& file, const auto& decode) {
    try {
        return decode();
    } catch (const Error& error) {
        fail("{}: {}", file.path, std::string_view(error.what()));
    }
}

} // namespace

Pixels decode_still(const Paths::File& file) {
    const auto measure = [](std::int64_t width, std::int64_t height) {
        return Raster::checked_size(width, height);
    };
    return naming_errors(file, [&] {
        return is_png(file) ? decode_png_leniently(file.bytes, measure) : decode_image(file.bytes).pixels;
    });
}

std::vector<AnimationFrame> decode_frames(const Paths::File& file) {
    if (is_png(file)) return {{decode_still(file)}};
    return naming_errors(file, [&] { return decode_animation(file.bytes); });
}

} // namespace molt::rgss
