#include "media/bytes.h"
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

} // namespace

Pixels decode_webp(std::string_view bytes) {
    const bool truncated = little_endian(bytes.substr(4, 4)) > bytes.size() - 8;
    const Size size = read_size(bytes, truncated);
    if (truncated) fail_truncated("WebP");

    const WebPData data{unsigned_data(bytes), bytes.size()};
    // This decoder takes a still image as an animation of one frame. By default it gives straight RGBA.
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t* canvas = nullptr;
    int timestamp = 0;
    if (!decoder || !WebPAnimDecoderGetNext(decoder.get(), &canvas, &timestamp))
        fail_corrupt("WebP", "its data is invalid");

    Pixels pixels(size);
    std::memcpy(pixels.data.data(), canvas, pixels.data.size() * sizeof(Color));
    return pixels;
}

} // namespace molt
