#include "media/formats.h"

#include <gif_lib.h>

#include <span>

namespace molt {
namespace {

/// The rows from `first`, `step` apart.
struct Pass {
    int first, step;
};
constexpr Pass sequential[] = {{0, 1}};
constexpr Pass interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};

class GifDecoder {
public:
    explicit GifDecoder(std::string_view bytes) : unread_(bytes) {
        int error = 0;
        gif_ = DGifOpen(this, on_read, &error);
        if (!gif_) throw_failure(error);
    }
    GifDecoder(const GifDecoder&) = delete;
    GifDecoder& operator=(const GifDecoder&) = delete;
    ~GifDecoder() { DGifCloseFile(gif_, nullptr); }

    Pixels decode() {
        checked_size("GIF", std::max(gif_->SWidth, 1), std::max(gif_->SHeight, 1));
        for (;;) {
            GifRecordType record{};
            check(DGifGetRecordType(gif_, &record));
            if (record == IMAGE_DESC_RECORD_TYPE) return read_frame();
            if (record != EXTENSION_RECORD_TYPE) fail_corrupt("GIF", "it has no frames");
            read_extension();
        }
    }

private:
    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr; // Its length, then its bytes.
        check(DGifGetExtension(gif_, &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            transparent_index_ = control.TransparentColor;
        while (block) check(DGifGetExtensionNext(gif_, &block));
    }

    Pixels read_frame() {
        check(DGifGetImageHeader(gif_));
        const GifImageDesc& frame = gif_->Image;
        // As in browsers, a screen too small for the first frame grows.
        Pixels pixels(checked_size("GIF", std::max(gif_->SWidth, frame.Left + frame.Width),
                                   std::max(gif_->SHeight, frame.Top + frame.Height)));
        if (frame.Width == 0 || frame.Height == 0) return pixels;
        const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : gif_->SColorMap;
        if (!palette) fail_corrupt("GIF", "it has no palette");

        std::vector<GifPixelType> row(static_cast<std::size_t>(frame.Width));
        for (const Pass pass : frame.Interlace ? std::span<const Pass>(interlaced) : sequential) {
            for (int y = pass.first; y < frame.Height; y += pass.step) {
                check(DGifGetLine(gif_, row.data(), frame.Width));
                std::ranges::transform(row, &pixels.at(frame.Left, frame.Top + y),
                                       [&](int index) { return look_up(*palette, index); });
            }
        }
        return pixels;
    }

    [[nodiscard]] Color look_up(const ColorMapObject& palette, int index) const {
        if (index == transparent_index_) return transparent;
        if (index >= palette.ColorCount) fail_corrupt("GIF", "a pixel's colour is not in the palette");
        const GifColorType color = palette.Colors[index];
        return {color.Red, color.Green, color.Blue, 255};
    }

    void check(int status) const {
        if (status != GIF_OK) throw_failure(gif_->Error);
    }

    [[noreturn]] void throw_failure(int error) const {
        if (truncated_) fail_truncated("GIF");
        // giflib also reports some bad values as failed reads.
        const char* cause = error == D_GIF_ERR_READ_FAILED ? nullptr : GifErrorString(error);
        fail_corrupt("GIF", cause ? cause : "its data is invalid");
    }

    static int on_read(GifFileType* gif, GifByteType* out, int wanted) {
        auto& self = *static_cast<GifDecoder*>(gif->UserData);
        const std::size_t count =
            self.unread_.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(wanted));
        self.unread_.remove_prefix(count);
        self.truncated_ |= static_cast<int>(count) < wanted;
        return static_cast<int>(count);
    }

    std::string_view unread_;
    bool truncated_ = false;
    int transparent_index_ = NO_TRANSPARENT_COLOR;
    GifFileType* gif_ = nullptr;
};

} // namespace

Pixels decode_gif(std::string_view bytes) {
    return GifDecoder(bytes).decode();
}

} // namespace molt
