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
    /// One that is for the first frame alone keeps no screen for the next.
    GifDecoder(std::string_view bytes, bool first_only) : unread_(bytes), first_only_(first_only) {
        int error = 0;
        gif_ = DGifOpen(this, on_read, &error);
        if (!gif_) throw_failure(error);
    }
    GifDecoder(const GifDecoder&) = delete;
    GifDecoder& operator=(const GifDecoder&) = delete;
    ~GifDecoder() { DGifCloseFile(gif_, nullptr); }

    /// Nothing after the last frame, and it throws if there is none at all.
    std::optional<AnimationFrame> next() {
        checked_size("GIF", std::max(gif_->SWidth, 1), std::max(gif_->SHeight, 1));
        control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
        // As in browsers, it needs no mark at its end.
        while (count_ == 0 || !unread_.empty()) {
            GifRecordType record{};
            check(DGifGetRecordType(gif_, &record));
            if (record == IMAGE_DESC_RECORD_TYPE) return read_frame();
            if (record != EXTENSION_RECORD_TYPE) break;
            read_extension();
        }
        if (count_ == 0) fail_corrupt("GIF", "it has no frames");
        return std::nullopt;
    }

private:
    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr; // Its length, then its bytes.
        check(DGifGetExtension(gif_, &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            control_ = control;
        while (block) check(DGifGetExtensionNext(gif_, &block));
    }

    AnimationFrame read_frame() {
        check(DGifGetImageHeader(gif_));
        const GifImageDesc& place = gif_->Image;
        // As in browsers, a screen too small for the first frame grows.
        if (count_++ == 0)
            screen_ = Pixels(checked_size("GIF", std::max(gif_->SWidth, place.Left + place.Width),
                                          std::max(gif_->SHeight, place.Top + place.Height)));
        check_frame_count("GIF", count_, screen_.size);
        const PixelRect area = intersection(PixelRect{place.Left, place.Top, place.Width, place.Height},
                                            {0, 0, screen_.size.width, screen_.size.height});
        // Browsers take a delay under two hundredths of a second for ten.
        AnimationFrame frame{first_only_ ? std::move(screen_) : Pixels(screen_),
                             control_.DelayTime < 2 ? 100 : 10 * control_.DelayTime};
        if (place.Width > 0 && place.Height > 0) read_rows(frame.pixels, area);
        if (first_only_) return frame;

        if (control_.DisposalMode != DISPOSE_PREVIOUS) screen_ = frame.pixels;
        if (control_.DisposalMode == DISPOSE_BACKGROUND && !area.empty())
            for (int y = area.y; y < area.y + area.height; ++y)
                std::fill_n(&screen_.at(area.x, y), area.width, transparent);
        return frame;
    }

    /// `area` is the part of the frame that is on the screen.
    void read_rows(Pixels& pixels, PixelRect area) {
        const GifImageDesc& place = gif_->Image;
        const ColorMapObject* palette = place.ColorMap ? place.ColorMap : gif_->SColorMap;
        if (!palette) fail_corrupt("GIF", "it has no palette");
        checked_size("GIF", place.Width, place.Height);
        std::vector<GifPixelType> row(static_cast<std::size_t>(place.Width));
        for (const Pass pass : place.Interlace ? std::span<const Pass>(interlaced) : sequential) {
            for (int y = pass.first; y < place.Height; y += pass.step) {
                check(DGifGetLine(gif_, row.data(), place.Width));
                for (int x = 0; y < area.height && x < area.width; ++x)
                    if (const int index = row[static_cast<std::size_t>(x)];
                        index != control_.TransparentColor)
                        pixels.at(area.x + x, area.y + y) = look_up(*palette, index);
            }
        }
    }

    [[nodiscard]] static Color look_up(const ColorMapObject& palette, int index) {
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
    bool first_only_, truncated_ = false;
    GraphicsControlBlock control_{}; ///< For the frame that is being read.
    std::size_t count_ = 0;
    Pixels screen_; ///< What the next frame is drawn over.
    GifFileType* gif_ = nullptr;
};

} // namespace

Pixels decode_gif(std::string_view bytes) {
    return GifDecoder(bytes, true).next().value_or(AnimationFrame()).pixels;
}

std::vector<AnimationFrame> decode_gif_frames(std::string_view bytes) {
    GifDecoder decoder(bytes, false);
    std::vector<AnimationFrame> frames;
    while (std::optional<AnimationFrame> frame = decoder.next()) frames.push_back(std::move(*frame));
    return frames;
}

} // namespace molt
