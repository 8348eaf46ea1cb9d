#include "core/bytes.h"
#include "media/formats.h"

#include <webp/demux.h>

#include <cstring>

namespace molt {
namespace {

Size read_size(std::string_view bytes, bool truncated) {
    // An extended file states its size up front, but libwebp tells it only if the rest agrees.
    if (bytes.size() >= 30 && bytes.substr(12, 4) == "VP8X")
        return checked_size("WebP", little_endian(bytes.substr(24, 3)) + 1,
                            little_endian(bytes.substr(27, 3)) + 1);

    const WebPData data{unsigned_data(bytes), bytes.size()};
    WebPDemuxState state{};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemuxPartial(&data, &state),
                                                                        WebPDemuxDelete);
    if (!file || state < WEBP_DEMUX_PARSED_HEADER) {
        if (truncated) fail_truncated("WebP");
        fail_corrupt("WebP", "its header is invalid");
    }
    return checked_size("WebP", WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                        WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT));
}

/// It takes a still image as an animation of one frame.
class WebpDecoder {
public:
    explicit WebpDecoder(std::string_view bytes) {
        const bool truncated = little_endian(bytes.substr(4, 4)) > bytes.size() - 8;
        size_ = read_size(bytes, truncated);
        if (truncated) fail_truncated("WebP");
        const WebPData data{unsigned_data(bytes), bytes.size()};
        decoder_.reset(WebPAnimDecoderNew(&data, nullptr)); // by default it gives straight RGBA
        check(decoder_ != nullptr);
    }

    [[nodiscard]] std::size_t checked_count() const {
        WebPAnimInfo info{};
        check(WebPAnimDecoderGetInfo(decoder_.get(), &info) && info.frame_count > 0);
        check_frame_count("WebP", info.frame_count, size_);
        return info.frame_count;
    }

    AnimationFrame next() {
        const std::int64_t start = end_;
        std::uint8_t* canvas = nullptr;
        check(WebPAnimDecoderGetNext(decoder_.get(), &canvas, &end_));
        constexpr int longest = (1 << 24) - 1; // as the format has it; the sum may have wrapped round
        AnimationFrame frame{Pixels(size_), static_cast<int>((end_ - start) & longest)};
        std::memcpy(frame.pixels.data.data(), canvas, frame.pixels.data.size() * sizeof(Color));
        return frame;
    }

private:
    static void check(bool good) {
        if (!good) fail_corrupt("WebP", "its data is invalid");
    }

    Size size_;
    std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder_{nullptr,
                                                                                WebPAnimDecoderDelete};
    int end_ = 0; ///< Of the latest frame, in milliseconds.
};

} // namespace

Pixels decode_webp(std::string_view bytes) {
    return WebpDecoder(bytes).next().pixels;
}

std::vector<AnimationFrame> decode_webp_frames(std::string_view bytes) {
    WebpDecoder decoder(bytes);
    std::vector<AnimationFrame> frames(decoder.checked_count());
    for (AnimationFrame& frame : frames) frame = decoder.next();
    return frames;
}

} // namespace molt
