#pragma once

#include "media/browser/sound_decoder.h"

#include <algorithm>
#include <vector>

namespace molt {

/// For a codec that gives a block of frames at a time, and pads the sound at both ends.
class BlockDecoder : public MoltSound {
public:
    std::size_t read(float* out, std::size_t frames) final {
        const std::int64_t start = at_, end = std::min(at_ + static_cast<std::int64_t>(frames), info.frames);
        while (at_ < end) {
            const std::int64_t block_end = block_start_ + std::ssize(block_) / info.channels;
            if (at_ < block_end) {
                const std::int64_t count = std::min(end, block_end) - at_;
                out = std::copy_n(block_.data() + (at_ - block_start_) * info.channels, count * info.channels,
                                  out);
                at_ += count;
                continue;
            }
            block_start_ = block_end;
            block_.clear();
            if (!decode_block(block_)) break;
        }
        return static_cast<std::size_t>(at_ - start);
    }

    bool seek(std::int64_t frame) final {
        block_.clear();
        block_start_ = std::min(restart_before(frame), frame);
        at_ = frame;
        return frame <= info.frames;
    }

private:
    /// Fills `block`, which is empty, with the next frames. False at the end.
    virtual bool decode_block(std::vector<float>& block) = 0;
    /// Returns the frame at which the next block starts, which is negative within the padding.
    virtual std::int64_t restart_before(std::int64_t frame) = 0;

    std::vector<float> block_;
    std::int64_t block_start_ = 0, at_ = 0;
};

} // namespace molt
