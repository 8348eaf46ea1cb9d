#pragma once

#include "audio/mixer.h"

#include <filesystem>
#include <fstream>

namespace molt::audio {

/// Mixes cues into a 16-bit stereo WAV file, in step with game time. The file is whole after every step, so
/// it survives a crash.
class Tape {
public:
    static constexpr int rate = 48'000;

    /// Throws if the file can't be made.
    Tape(std::filesystem::path path, Log log);

    /// Adds that much time. Throws if the file can't take it.
    void record(std::span<const Cue> cues, double seconds);
    void silence() { mixer_.silence(); }

private:
    void write_header(std::uint32_t data_bytes);
    void flush();

    std::filesystem::path path_;
    std::ofstream file_;
    bool seekable_ = false;
    Mixer mixer_;
    double owed_ = 0; ///< The part of a frame that rounding has left over.
    std::uint32_t data_bytes_ = 0;
    std::vector<float> mix_;
    std::string bytes_;
};

} // namespace molt::audio
