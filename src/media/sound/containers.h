#pragma once

// What libsndfile passes over in silence: how a WAV or Ogg file is put together.

#include <cstdint>
#include <string_view>

namespace molt {

// Each of these reads on from "the sound is ".
inline constexpr std::string_view cut_short = "cut short", damaged_within = "damaged in the middle",
                                  several_joined = "several files joined together";

struct WavChunk {
    std::string_view body; ///< As much of it as there is.
    std::uint32_t stated_size = 0;
};

/// The first of that name. It is empty if there is none, or this is no WAV file.
[[nodiscard]] WavChunk wav_chunk(std::string_view file, std::string_view name);

/// Whether it is a WAV of another encoding than PCM, floats, A-law, µ-law and the two usual kinds of ADPCM,
/// which are what a browser decodes.
[[nodiscard]] bool is_rare_wav(std::string_view file);

/// Why a part of a WAV or Ogg file won't be heard. Empty if all of it will, or it is neither.
[[nodiscard]] std::string_view container_flaw(std::string_view file);

} // namespace molt
