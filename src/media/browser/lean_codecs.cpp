// The formats that only the full engine decodes, as the lean one has them.

#include "core/error.h"
#include "media/browser/sound_decoder.h"
#include "media/formats.h"

namespace molt {
namespace {

[[noreturn]] void fail_absent(std::string_view format) {
    fail("this game was packed without the decoder for {}, since none of its files was one", format);
}

} // namespace

Pixels decode_jpeg(std::string_view /*bytes*/) {
    fail_absent("JPEG");
}

Pixels decode_webp(std::string_view /*bytes*/) {
    fail_absent("WebP");
}

std::vector<AnimationFrame> decode_webp_frames(std::string_view /*bytes*/) {
    fail_absent("WebP");
}

std::unique_ptr<MoltSound> open_flac(std::string_view /*file*/) {
    fail_absent("FLAC");
}

std::unique_ptr<MoltSound> open_mp3(std::string_view /*file*/) {
    fail_absent("MP3");
}

std::unique_ptr<MoltSound> open_opus(std::string_view /*file*/) {
    fail_absent("Opus");
}

std::unique_ptr<MoltSound> open_vorbis(std::string_view /*file*/) {
    fail_absent("Ogg Vorbis");
}

} // namespace molt
