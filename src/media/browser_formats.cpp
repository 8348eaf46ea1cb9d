#include "media/browser_formats.h"

#include "media/formats.h"
#include "media/sound.h"
#include "media/sound/mp3_frames.h"

#include <algorithm>
#include <cmath>

namespace molt {
namespace {

std::string words(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values)
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes;
}

std::string chunk(std::string_view name, const std::string& body) {
    return std::string(name) + words({std::ssize(body)}) + body;
}

} // namespace

bool needs_full_engine(std::string_view bytes) {
    const bool utf16 = bytes.starts_with("\xff\xfe"); // whose byte order mark could be an MP3's header
    return is_jpeg(bytes) || is_webp(bytes) || bytes.starts_with("OggS") || bytes.starts_with("fLaC") ||
           bytes.starts_with("ID3") || (is_mp3(bytes) && !utf16);
}

std::string as_plain_wav(std::string bytes) {
    Clip clip = decode_sound(std::move(bytes));
    if (clip.streamed()) {
        clip.samples.resize(static_cast<std::size_t>(clip.frames * clip.channels));
        clip.open()->read(clip.samples);
    }
    std::string data;
    for (const float sample : clip.samples)
        data.append(words({std::clamp(std::lround(sample * 32768), -32768L, 32767L)}), 0, 2);

    // Two numbers of 16 bits share a word: PCM and the channels, then the bytes of a frame and a sample's
    // bits.
    const std::int64_t frame_size = std::int64_t{2} * clip.channels;
    const std::string format =
        words({1 | clip.channels << 16, clip.rate, clip.rate * frame_size, frame_size | 16 << 16});
    const std::string one_loop =
        words({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, clip.loop_start, clip.loop_end - 1, 0, 0});
    return chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("smpl", one_loop) + chunk("data", data));
}

} // namespace molt
