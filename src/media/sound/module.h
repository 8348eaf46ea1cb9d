#pragma once

// The C interface between decode.cpp and the module that holds libsndfile. No exception crosses.

#include <cstddef>
#include <cstdint>

extern "C" {

struct MoltSound;

struct MoltSoundInfo {
    enum Codec { Other, Vorbis, Opus, Mp3 };

    Codec codec;
    int rate, channels;
    bool seekable;
    std::int64_t frames;               ///< As the file states or suggests; -1 if it does neither.
    std::int64_t loop_start, loop_end; ///< From a WAV's sampler chunk; both 0 if there is none.
    char error[256];                   ///< Why `open` failed, ended by a zero.
};

struct MoltSoundModule {
    /// Null on failure. `bytes` must outlast the result.
    MoltSound* (*open)(const char* bytes, std::size_t size, MoltSoundInfo* info);
    /// Returns how many frames it has read.
    std::size_t (*read)(MoltSound* sound, float* out, std::size_t frames);
    bool (*seek)(MoltSound* sound, std::int64_t frame);
    void (*close)(MoltSound* sound);
};
}

/// The module's one export, which returns its table. Its number goes up with any change to this file's types.
inline constexpr const char* molt_sound_entry_name = "molt_sound_module_1";
