#pragma once

// What stands in for libsndfile in a browser. A game can read a sound's length and wait for its end, so each
// decoder counts frames exactly as libsndfile does.

#include "media/sound/module.h"

#include <memory>
#include <string_view>

/// One open file, whose bytes outlast it. Neither call throws.
struct MoltSound {
    MoltSound() = default;
    MoltSound(const MoltSound&) = delete;
    MoltSound& operator=(const MoltSound&) = delete;
    virtual ~MoltSound() = default;

    /// Returns how many frames it has read, which is fewer than `frames` only at the end or at damage.
    virtual std::size_t read(float* out, std::size_t frames) = 0;
    virtual bool seek(std::int64_t frame) = 0;

    MoltSoundInfo info{.seekable = true};
};

namespace molt {

// Each throws an `Error` with the cause.
[[nodiscard]] std::unique_ptr<MoltSound> open_wav(std::string_view file);
[[nodiscard]] std::unique_ptr<MoltSound> open_flac(std::string_view file);
[[nodiscard]] std::unique_ptr<MoltSound> open_mp3(std::string_view file);
[[nodiscard]] std::unique_ptr<MoltSound> open_opus(std::string_view file);
[[nodiscard]] std::unique_ptr<MoltSound> open_vorbis(std::string_view file);

} // namespace molt
