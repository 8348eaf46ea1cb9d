#include "core/bytes.h"
#include "core/error.h"
#include "media/browser/dr_libs.h"
#include "media/browser/sound_decoder.h"
#include "media/sound/containers.h"

#include <algorithm>

namespace molt {
namespace {

class WavDecoder final : public MoltSound {
public:
    explicit WavDecoder(std::string_view file) {
        if (is_rare_wav(file)) fail("a browser needs `molt pack --web` to convert this encoding of WAV");
        if (!ma_dr_wav_init_memory(&wav_, file.data(), file.size(), nullptr))
            fail("its WAV header is invalid");
        info.rate = static_cast<int>(wav_.sampleRate);
        info.channels = wav_.channels;
        const std::uint64_t there = file.size() - std::min<std::uint64_t>(wav_.dataChunkDataPos, file.size());
        const std::uint64_t bytes = std::min<std::uint64_t>(wav_.dataChunkDataSize, there);
        wav_.totalPCMFrameCount = frames_in(bytes);
        // dr_wav works out where it is from these, when it seeks.
        wav_.dataChunkDataSize = wav_.bytesRemaining = adpcm() ? bytes : bytes - bytes % frame_size();
        info.frames = static_cast<std::int64_t>(wav_.totalPCMFrameCount);
        read_loop(wav_chunk(file, "smpl").body);
    }

    std::size_t read(float* out, std::size_t frames) override {
        frames = static_cast<std::size_t>(std::min(static_cast<std::int64_t>(frames), info.frames - at_));
        const auto count = static_cast<std::size_t>(ma_dr_wav_read_pcm_frames_f32(&wav_, frames, out));
        if (adpcm()) // a block that is cut short counts in full
            std::fill(out + count * wav_.channels, out + frames * wav_.channels, 0.f);
        else
            frames = count;
        at_ += static_cast<std::int64_t>(frames);
        return frames;
    }

    bool seek(std::int64_t frame) override {
        at_ = std::min(frame, info.frames);
        return (ma_dr_wav_seek_to_pcm_frame(&wav_, static_cast<ma_uint64>(at_)) || adpcm()) && at_ == frame;
    }

private:
    [[nodiscard]] bool adpcm() const { return ma_dr_wav__is_compressed_format_tag(wav_.translatedFormatTag); }

    /// In bytes.
    std::uint64_t frame_size() {
        return std::max<std::uint64_t>(ma_dr_wav_get_bytes_per_pcm_frame(&wav_), 1);
    }

    /// libsndfile pays no heed to the count in a `fact` chunk.
    std::uint64_t frames_in(std::uint64_t bytes) {
        if (!adpcm()) return bytes / frame_size();
        const bool ima = wav_.translatedFormatTag == MA_DR_WAVE_FORMAT_DVI_ADPCM;
        const std::uint64_t block = wav_.fmt.blockAlign, header = (ima ? 4ULL : 7ULL) * wav_.channels;
        if (block < header) fail("its blocks are too small");
        const std::uint64_t frames_a_block = 2 * (block - header) / wav_.channels + (ima ? 1 : 2);
        return (ima ? bytes + block - 1 : bytes) / block * frames_a_block;
    }

    void read_loop(std::string_view sampler) {
        constexpr std::size_t count_at = 28, start_at = 44, last_at = 48;
        if (sampler.size() < last_at + 4 || little_endian(sampler.substr(count_at, 4)) == 0) return;
        info.loop_start = little_endian(sampler.substr(start_at, 4));
        info.loop_end = little_endian(sampler.substr(last_at, 4)) + 1;
    }

    ma_dr_wav wav_{}; ///< Read from memory and with no metadata, it owns nothing.
    std::int64_t at_ = 0;
};

} // namespace

std::unique_ptr<MoltSound> open_wav(std::string_view file) {
    return std::make_unique<WavDecoder>(file);
}

} // namespace molt
