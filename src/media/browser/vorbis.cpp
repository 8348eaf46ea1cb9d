#include "core/error.h"
#include "media/browser/sound_decoder.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>

namespace molt {
namespace {

/// Of several files joined together, it plays the first.
class VorbisDecoder final : public MoltSound {
public:
    explicit VorbisDecoder(std::string_view file) : file_(file) {
        if (ov_open_callbacks(this, &vorbis_, nullptr, 0, {on_read, on_seek, nullptr, on_tell}) != 0)
            fail("it is an Ogg file with no whole header of Vorbis or Opus");
        info.codec = MoltSoundInfo::Vorbis;
        info.rate = static_cast<int>(ov_info(&vorbis_, 0)->rate);
        info.channels = ov_info(&vorbis_, 0)->channels;
        info.frames = ov_pcm_total(&vorbis_, 0);
    }
    ~VorbisDecoder() override { ov_clear(&vorbis_); }

    std::size_t read(float* out, std::size_t frames) override {
        std::size_t done = 0;
        while (done < frames) {
            float** channels = nullptr;
            int link = 0;
            const long count = ov_read_float(&vorbis_, &channels, static_cast<int>(frames - done), &link);
            if (count == OV_HOLE) continue;
            if (count <= 0 || link != 0) break;
            for (long frame = 0; frame < count; ++frame)
                for (int channel = 0; channel < info.channels; ++channel) *out++ = channels[channel][frame];
            done += static_cast<std::size_t>(count);
        }
        return done;
    }

    bool seek(std::int64_t frame) override { return ov_pcm_seek(&vorbis_, frame) == 0; }

private:
    static VorbisDecoder& owner(void* self) { return *static_cast<VorbisDecoder*>(self); }

    /// libvorbisfile's items are single bytes.
    static std::size_t on_read(void* out, std::size_t /*item_size*/, std::size_t count, void* self) {
        count = owner(self).file_.copy(static_cast<char*>(out), count, owner(self).at_);
        owner(self).at_ += count;
        return count;
    }

    static int on_seek(void* self, ogg_int64_t offset, int whence) {
        const ogg_int64_t size = std::ssize(owner(self).file_);
        const ogg_int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? on_tell(self) : size;
        owner(self).at_ = static_cast<std::size_t>(std::clamp<ogg_int64_t>(from + offset, 0, size));
        return 0;
    }

    static long on_tell(void* self) { return static_cast<long>(owner(self).at_); }

    std::string_view file_;
    std::size_t at_ = 0;
    OggVorbis_File vorbis_{};
};

} // namespace

std::unique_ptr<MoltSound> open_vorbis(std::string_view file) {
    return std::make_unique<VorbisDecoder>(file);
}

} // namespace molt
