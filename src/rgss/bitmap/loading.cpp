#include "rgss/bitmap/loading.h"

#include "media/image.h"
#include "media/lenient_png.h"
#include "rgss/bitmap/raster.h"

namespace molt::rgss {
namespace {

/// Deflate shrinks by 1032 to 1 at best, and a pixel takes a bit or more.
constexpr int most_pixels_a_byte = 1032 * 8;

bool is_png(const Paths::File& file) {
    return file.bytes.starts_with("\x89PNG");
}

auto naming_errors(const Paths::File& file, const auto& decode) {
    try {
        return decode();
    } catch (const MemoryFull& full) {
        throw MemoryFull(fmt("{}: {}", file.path, std::string_view(full.what())));
    } catch (const Error& error) {
        fail("{}: {}", file.path, std::string_view(error.what()));
    }
}

} // namespace

Pixels decode_still(Runtime& runtime, const Paths::File& file) {
    const auto measure = [&](std::int64_t width, std::int64_t height) {
        const Size size = Raster::checked_size(width, height);
        if (width * height / most_pixels_a_byte > std::ssize(file.bytes))
            fail("truncated PNG: {} bytes can't hold {}x{} pixels", file.bytes.size(), width, height);
        MemoryShare().check(runtime, bytes_of(size));
        return size;
    };
    return naming_errors(file, [&] {
        return is_png(file) ? decode_png_leniently(file.bytes, measure) : decode_image(file.bytes).pixels;
    });
}

std::vector<AnimationFrame> decode_frames(Runtime& runtime, const Paths::File& file) {
    if (is_png(file)) return {{decode_still(runtime, file)}};
    return naming_errors(file, [&] { return decode_animation(file.bytes); });
}

} // namespace molt::rgss
