#include "core/bytes.h"
#include "core/error.h"
#include "media/browser/block_decoder.h"
#include "media/browser/dr_libs.h"
#include "media/sound/mp3_frames.h"

namespace molt {
namespace {

/// MP3 calls its blocks frames too. Here a frame is one sample of each channel, as elsewhere.
class Mp3Decoder final : public BlockDecoder {
public:
    explicit Mp3Decoder(std::string_view file) : file_(file) {
        constexpr std::size_t tag_size = 128;
        if (file.size() > tag_size && file.substr(file.size() - tag_size).starts_with("TAG"))
            file_.remove_suffix(tag_size);
        info.codec = MoltSoundInfo::Mp3;
        find_blocks();
        if (starts_.empty()) fail("it has no frames of an MP3");

        // As mpg123 has it. The decoder itself lags, so that the padding at the end is that much shorter.
        constexpr int lag = 529;
        int trimmed = 0;
        if (const std::optional<Mp3Padding> padding = mp3_padding(file_.substr(starts_[0]))) {
            starts_.erase(starts_.begin());
            skipped_ = padding->before + lag;
            trimmed = std::max(padding->after - lag, 0);
        }
        info.frames =
            std::max<std::int64_t>(std::int64_t{block_frames_} * std::ssize(starts_) - skipped_ - trimmed, 0);
        seek(0);
    }

private:
    /// Returns what it found from `start` on, and leaves `out` alone if the block needs others before it.
    ma_dr_mp3dec_frame_info decode_at(std::size_t start, float* out) {
        ma_dr_mp3dec_frame_info found{};
        const std::string_view rest = file_.substr(start);
        ma_dr_mp3dec_decode_frame(&decoder_, unsigned_data(rest), static_cast<int>(rest.size()), out, &found);
        return found;
    }

    void find_blocks() {
        for (std::size_t at = 0; at < file_.size();) {
            const ma_dr_mp3dec_frame_info found = decode_at(at, nullptr);
            if (found.hz == 0) break;
            const int frames = found.layer == 1 ? 384 : found.layer == 3 && found.hz < 32'000 ? 576 : 1152;
            if (starts_.empty()) {
                info.rate = found.hz;
                info.channels = found.channels;
                block_frames_ = frames;
            }
            if (found.hz != info.rate || found.channels != info.channels || frames != block_frames_) break;
            starts_.push_back(at);
            at += static_cast<std::size_t>(found.frame_bytes);
        }
    }

    bool decode_block(std::vector<float>& block) override {
        if (next_ >= starts_.size()) return false;
        block.resize(MA_DR_MP3_MAX_SAMPLES_PER_FRAME);
        decode_at(starts_[next_++], block.data());
        block.resize(static_cast<std::size_t>(block_frames_) * static_cast<std::size_t>(info.channels));
        return true;
    }

    std::int64_t restart_before(std::int64_t frame) override {
        const std::int64_t block = frame / block_frames_;
        ma_dr_mp3dec_init(&decoder_);
        next_ = static_cast<std::size_t>(block);
        return block * block_frames_ - skipped_;
    }

    std::string_view file_;
    ma_dr_mp3dec decoder_{};
    std::vector<std::size_t> starts_; ///< Of each block, in the file.
    std::size_t next_ = 0;
    int block_frames_ = 0, skipped_ = 0;
};

} // namespace

std::unique_ptr<MoltSound> open_mp3(std::string_view file) {
    return std::make_unique<Mp3Decoder>(file);
}

} // namespace molt
