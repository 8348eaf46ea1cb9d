#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace molt {

/// Decodes a long sound as it plays. For one thread at a time, and neither call throws.
class SoundReader {
public:
    virtual ~SoundReader() = default;

    /// Fills `out` with whole frames, and returns how many. Fewer than fit means the end, or damage.
    virtual std::size_t read(std::span<float> out) = 0;
    virtual bool seek(std::int64_t frame) = 0;
};

/// A sound, ready to play. A *frame* is one sample of each channel, and frames are interleaved.
struct Clip {
    static constexpr int most_rate = 768'000;
    /// Of a sample. A file of floats may go past full scale, which is 1.
    static constexpr float most_level = 16;

    std::string name;        ///< For messages.
    int rate = 0;            ///< Frames a second.
    int channels = 0;        ///< 1 or 2.
    std::int64_t frames = 0; ///< At least 1.
    /// What a loop repeats: never empty, and within the sound.
    std::int64_t loop_start = 0, loop_end = 0;

    /// It has one of these: all its samples, or a way to stream them. `open` may throw.
    std::vector<float> samples;
    std::function<std::unique_ptr<SoundReader>()> open;

    /// For warnings: why only a part of its file is heard, and why its loop tags aren't followed.
    std::string flaw, tag_problem;

    [[nodiscard]] bool streamed() const { return samples.empty(); }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
    /// Where playing on from `frame` ends, or turns back to `loop_start`.
    [[nodiscard]] std::int64_t end_from(std::int64_t frame, bool loop) const {
        return loop && frame < loop_end ? loop_end : frames;
    }
};

/// Reads WAV, Ogg Vorbis, Opus, FLAC or MP3, told by content, and mixes more than two channels down.
/// A long sound keeps `bytes`, and is streamed from them.
[[nodiscard]] Clip decode_sound(std::string bytes);

/// Throws if sound files can't be read. This loads the sound module.
void check_sound_module();

} // namespace molt
