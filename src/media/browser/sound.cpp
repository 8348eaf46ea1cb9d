#include "media/browser/sound_decoder.h"
#include "media/modules.h"
#include "media/sound/mp3_frames.h"

#include <cstdio>
#include <exception>

namespace molt {
namespace {

std::unique_ptr<MoltSound> open_by_content(std::string_view file) {
    file.remove_prefix(id3_size(file));
    if (file.starts_with("RIFF") || file.starts_with("RIFX") || file.starts_with("RF64"))
        return open_wav(file);
    if (file.starts_with("fLaC")) return open_flac(file);
    if (!file.starts_with("OggS")) return open_mp3(file);
    constexpr std::size_t codec_name_end = 36; // in the first page
    const std::string_view start = file.substr(0, codec_name_end);
    if (start.ends_with("OpusHead")) return open_opus(file);
    return start.find("\177FLAC") == std::string_view::npos ? open_vorbis(file) : open_flac(file);
}

MoltSound* open_sound(const char* bytes, std::size_t size, MoltSoundInfo* info) try {
    std::unique_ptr<MoltSound> sound = open_by_content({bytes, size});
    *info = sound->info;
    return sound.release();
} catch (const std::exception& error) {
    std::snprintf(info->error, sizeof info->error, "%s", error.what());
    return nullptr;
}

} // namespace

const MoltSoundModule& sound_module() {
    static constexpr MoltSoundModule functions{
        open_sound, [](MoltSound* sound, float* out, std::size_t frames) { return sound->read(out, frames); },
        [](MoltSound* sound, std::int64_t frame) { return sound->seek(frame); },
        [](MoltSound* sound) { delete sound; }};
    return functions;
}

} // namespace molt
