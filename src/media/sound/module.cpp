#include "media/sound/module.h"

#include <algorithm>
#include <cstdio>
#include <new>
#include <sndfile.h>

struct MoltSound {
    const char* bytes = nullptr;
    sf_count_t size = 0, at = 0;
    SNDFILE* file = nullptr;
};

namespace {

MoltSound& sound_at(void* user) {
    return *static_cast<MoltSound*>(user);
}

sf_count_t seek_bytes(sf_count_t offset, int whence, void* user) {
    MoltSound& sound = sound_at(user);
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? sound.at : sound.size;
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return sound.at = from + offset;
}

sf_count_t read_bytes(void* out, sf_count_t count, void* user) {
    MoltSound& sound = sound_at(user);
    count = std::min(count, sound.size - sound.at);
    if (count <= 0) return 0;
    std::copy_n(sound.bytes + sound.at, count, static_cast<char*>(out));
    sound.at += count;
    return count;
}

MoltSoundInfo::Codec codec_of(int format) {
    if ((format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) return MoltSoundInfo::Mp3;
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_VORBIS: return MoltSoundInfo::Vorbis;
    case SF_FORMAT_OPUS: return MoltSoundInfo::Opus;
    case SF_FORMAT_MPEG_LAYER_III: return MoltSoundInfo::Mp3;
    default: return MoltSoundInfo::Other;
    }
}

void close_sound(MoltSound* sound) {
    if (sound && sound->file) sf_close(sound->file);
    delete sound;
}

MoltSound* open_sound(const char* bytes, std::size_t size, MoltSoundInfo* info) {
    SF_VIRTUAL_IO io{[](void* user) { return sound_at(user).size; }, seek_bytes, read_bytes, nullptr,
                     [](void* user) { return sound_at(user).at; }};
    SF_INFO found{};
    auto* sound = new (std::nothrow) MoltSound{bytes, static_cast<sf_count_t>(size)};
    if (sound) sound->file = sf_open_virtual(&io, SFM_READ, &found, sound);
    if (!sound || !sound->file) {
        std::snprintf(info->error, sizeof info->error, "%s", sound ? sf_strerror(nullptr) : "out of memory");
        close_sound(sound);
        return nullptr;
    }
    *info = {codec_of(found.format), found.samplerate, found.channels, found.seekable != 0,
             found.frames == SF_COUNT_MAX ? -1 : found.frames};
    SF_INSTRUMENT sampler{};
    if (sf_command(sound->file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0) {
        info->loop_start = sampler.loops[0].start;
        info->loop_end = sampler.loops[0].end;
    }
    return sound;
}

std::size_t read_sound(MoltSound* sound, float* out, std::size_t frames) {
    const sf_count_t count = sf_readf_float(sound->file, out, static_cast<sf_count_t>(frames));
    return static_cast<std::size_t>(std::max<sf_count_t>(count, 0));
}

bool seek_sound(MoltSound* sound, std::int64_t frame) {
    return sf_seek(sound->file, frame, SEEK_SET) == frame;
}

constexpr MoltSoundModule functions{open_sound, read_sound, seek_sound, close_sound};

} // namespace

extern "C" const MoltSoundModule* molt_sound_module_1() {
    return &functions;
}
