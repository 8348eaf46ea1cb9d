#include "core/error.h"
#include "media/browser/dr_libs.h"
#include "media/browser/sound_decoder.h"

namespace molt {
namespace {

class FlacDecoder final : public MoltSound {
public:
    explicit FlacDecoder(std::string_view file)
        : flac_(ma_dr_flac_open_memory(file.data(), file.size(), nullptr)) {
        if (!flac_) fail("its FLAC header is invalid");
        info.rate = static_cast<int>(flac_->sampleRate);
        info.channels = flac_->channels;
        info.frames = flac_->totalPCMFrameCount ? static_cast<std::int64_t>(flac_->totalPCMFrameCount) : -1;
        info.seekable = info.frames >= 0; // dr_flac seeks no further than the stated length
    }
    ~FlacDecoder() override { ma_dr_flac_close(flac_); }

    std::size_t read(float* out, std::size_t frames) override {
        return static_cast<std::size_t>(ma_dr_flac_read_pcm_frames_f32(flac_, frames, out));
    }

    bool seek(std::int64_t frame) override {
        return ma_dr_flac_seek_to_pcm_frame(flac_, static_cast<ma_uint64>(frame));
    }

private:
    ma_dr_flac* flac_;
};

} // namespace

std::unique_ptr<MoltSound> open_flac(std::string_view file) {
    return std::make_unique<FlacDecoder>(file);
}

} // namespace molt
