#include "audio/feed.h"

#include <algorithm>

namespace molt::audio {
namespace {

constexpr std::size_t block_frames = 4096;
constexpr std::int64_t short_loop_frames = 1 << 15;

void split(const float* in, std::size_t channels, float* left, float* right, std::size_t frames) {
    if (channels == 1) {
        std::copy_n(in, frames, left);
        return;
    }
    for (std::size_t i = 0; i < frames; ++i) {
        left[i] = in[2 * i];
        right[i] = in[2 * i + 1];
    }
}

} // namespace

Feed::Feed(std::shared_ptr<const Clip> clip, std::int64_t frame, bool loop)
    : clip_(std::move(clip)), channels_(static_cast<std::size_t>(clip_->channels)), cursor_(frame),
      loop_(loop) {
    move_on(0);
    if (!clip_->streamed()) return;
    reader_ = clip_->open();
    ring_ = std::make_unique_for_overwrite<float[]>(ring_frames * channels_);
    if (const std::int64_t length = clip_->loop_end - clip_->loop_start; length <= short_loop_frames) {
        short_loop_.resize(static_cast<std::size_t>(length) * channels_);
        decode(clip_->loop_start, short_loop_);
    }
}

bool Feed::set_loop(bool loop) {
    loop_ = loop;
    return !finished_ && turn_ <= read_;
}

bool Feed::has(std::size_t frames) const {
    return !ring_ || finished_ || written_ - read_ >= frames;
}

std::size_t Feed::run(std::size_t most) const {
    return std::min(most, static_cast<std::size_t>(clip_->end_from(cursor_, true) - cursor_));
}

void Feed::move_on(std::size_t frames) {
    cursor_ += static_cast<std::int64_t>(frames);
    if (cursor_ < clip_->frames && (cursor_ != clip_->loop_end || frames == 0)) return;
    turn_ = written_.load();
    if (loop_)
        cursor_ = clip_->loop_start;
    else if (cursor_ >= clip_->frames)
        finished_ = true;
}

void Feed::decode(std::int64_t frame, std::span<float> out) {
    const std::size_t count = reader_at_ == frame || reader_->seek(frame) ? reader_->read(out) : 0;
    reader_at_ = frame + static_cast<std::int64_t>(count);
    if (count * channels_ == out.size()) return;
    std::ranges::fill(out.subspan(count * channels_), 0.f);
    reader_at_ = -1;
    damaged_ = true;
}

void Feed::fill(std::size_t frames) {
    while (!has(std::min(frames, ring_frames - block_frames))) {
        const std::size_t at = written_ % ring_frames, count = run(std::min(block_frames, ring_frames - at));
        const std::span out(&ring_[at * channels_], count * channels_);
        if (!short_loop_.empty() && cursor_ >= clip_->loop_start && cursor_ < clip_->loop_end)
            std::copy_n(&short_loop_[static_cast<std::size_t>(cursor_ - clip_->loop_start) * channels_],
                        out.size(), out.data());
        else
            decode(cursor_, out);
        written_ += count;
        move_on(count);
    }
}

std::size_t Feed::read(float* left, float* right, std::size_t frames) {
    std::size_t done = 0;
    while (done < frames && (ring_ ? read_ < written_ : !finished_)) {
        std::size_t count = frames - done;
        if (ring_) {
            const std::size_t at = read_ % ring_frames;
            count = std::min({count, static_cast<std::size_t>(written_ - read_), ring_frames - at});
            split(&ring_[at * channels_], channels_, left + done, right + done, count);
            read_ += count;
        } else {
            count = run(count);
            split(&clip_->samples[static_cast<std::size_t>(cursor_) * channels_], channels_, left + done,
                  right + done, count);
            move_on(count);
        }
        done += count;
    }
    return done;
}

} // namespace molt::audio
