#pragma once

#include "media/sound.h"

#include <atomic>

namespace molt::audio {

/// A clip's frames in the order that they are played, with its loop unrolled.
///
/// A streamed clip passes through a ring, which one thread fills while the audio thread reads.
class Feed {
public:
    /// In frames: 5 seconds at 48 kHz, which is how long the game can stall before its music does.
    static constexpr std::size_t ring_frames = 1 << 18;

    /// Throws if a stream can't be opened.
    Feed(std::shared_ptr<const Clip> clip, std::int64_t frame, bool loop);

    [[nodiscard]] const Clip& clip() const { return *clip_; }
    [[nodiscard]] bool loops() const { return loop_; }
    /// False if it is too late, because the stream has been decoded past the turn.
    bool set_loop(bool loop);
    /// Whether that many frames can be read now, or else all that are left.
    [[nodiscard]] bool has(std::size_t frames) const;
    /// Whether a part of the stream couldn't be decoded, and became silence.
    [[nodiscard]] bool damaged() const { return damaged_; }

    /// Decodes until it `has` that many, or the ring is full. Not for the audio thread.
    void fill(std::size_t frames);

    /// For the audio thread. Returns how many frames it had. Mono leaves `right` alone.
    std::size_t read(float* left, float* right, std::size_t frames);
    /// For the audio thread. Whether the last frame has been read.
    [[nodiscard]] bool over() const { return finished_ && read_ == written_; }

private:
    /// How many frames follow in a row from `cursor_`, up to `most`.
    [[nodiscard]] std::size_t run(std::size_t most) const;
    void move_on(std::size_t frames);
    void decode(std::int64_t frame, std::span<float> out);

    std::shared_ptr<const Clip> clip_;
    std::size_t channels_;
    std::int64_t cursor_; ///< The next frame to take from the clip.
    std::atomic<bool> loop_, finished_ = false, damaged_ = false;

    std::unique_ptr<SoundReader> reader_;
    std::int64_t reader_at_ = 0;
    std::vector<float> short_loop_; ///< Kept whole, since a seek for each pass would cost too much.
    std::unique_ptr<float[]> ring_;
    /// Frames since the start. `turn_` is where the loop's end was last met.
    std::atomic<std::uint64_t> read_ = 0, written_ = 0, turn_ = 0;
};

} // namespace molt::audio
