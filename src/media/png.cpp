#include "core/bytes.h"
#include "core/error.h"
#include "media/error_jump.h"
#include "media/formats.h"
#include "media/lenient_png.h"

#include <png.h>

#include <new>

namespace molt {
namespace {

static_assert(sizeof(Color) == 4, "decoders write rows of RGBA bytes straight into Pixels");

/// In bytes of the file. With the last row libpng unpacks all that is left, which may grow a thousandfold.
constexpr std::size_t most_for_a_row = 1 << 20;

class PngDecoder {
public:
    using Measure = FunctionRef<Size(std::int64_t width, std::int64_t height)>;

    PngDecoder(std::string_view bytes, bool lenient) : unread_(bytes), lenient_(lenient) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Pixels decode(Measure measure) {
        // libpng tells the size only once it has read up to the pixels, and has a limit of its own.
        if (unread_.size() >= 24 && unread_.substr(12, 4) == "IHDR")
            measure(big_endian(unread_.substr(16, 4)), big_endian(unread_.substr(20, 4)));
        int passes = 0;
        run([&] {
            open();
            png_read_info(png_, info_);
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        Pixels pixels(measure(png_get_image_width(png_, info_), png_get_image_height(png_, info_)));
        run([&] {
            for (int pass = 0; pass < passes; ++pass)
                for (int y = 0; y < pixels.size.height; ++y) {
                    room_ = most_for_a_row;
                    png_read_row(png_, reinterpret_cast<png_bytep>(&pixels.at(0, y)), nullptr);
                }
            room_ = SIZE_MAX;
            if (!lenient_) png_read_end(png_, nullptr);
        });
        return pixels;
    }

private:
    void open() {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
        info_ = png_create_info_struct(png_);
        if (!info_) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
        // Skips all but IHDR, PLTE, tRNS, IDAT and IEND, so a colour profile can't alter or fail the image.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        if (!lenient_) return;
        png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
        // Some old encoders state a smaller window than they use.
        png_set_option(png_, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    }

    template <class Calls>
    void run(const Calls& calls) {
        if (jump_.run(calls)) return;
        if (truncated_) fail_truncated("PNG");
        fail_corrupt("PNG", jump_.cause());
    }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        self.truncated_ = count > self.unread_.size();
        if (self.truncated_) self.jump_.leave("");
        if (count > self.room_) self.jump_.leave("it has over 1 MiB more data than its pixels need");
        self.room_ -= count;
        self.unread_.remove_prefix(self.unread_.copy(reinterpret_cast<char*>(out), count));
    }

    [[noreturn]] static void on_error(png_structp png, const char* message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->jump_.leave(message);
    }

    static void on_warning(png_structp png, const char* message) {
        // libpng would drop the damaged chunk, and with it the image's transparency.
        if (std::string_view(message) == "tRNS: CRC error") on_error(png, message);
    }

    std::string_view unread_;
    std::size_t room_ = SIZE_MAX; ///< How much more libpng may read for now.
    bool lenient_, truncated_ = false;
    ErrorJump jump_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
};

} // namespace

Pixels decode_png(std::string_view bytes) {
    return PngDecoder(bytes, false).decode([](std::int64_t width, std::int64_t height) {
        return checked_size("PNG", width, height);
    });
}

Pixels decode_png_leniently(std::string_view bytes, PngDecoder::Measure measure) {
    return PngDecoder(bytes, true).decode(measure);
}

std::string encode_png(const Pixels& pixels) {
    if (pixels.size.empty()) fail("can't make a PNG of {}x{} pixels", pixels.size.width, pixels.size.height);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(pixels.size.width);
    image.height = static_cast<png_uint_32>(pixels.size.height);
    image.format = PNG_FORMAT_RGBA;
    image.flags = PNG_IMAGE_FLAG_FAST;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    const auto buffer = std::make_unique_for_overwrite<char[]>(size);
    if (!png_image_write_to_memory(&image, buffer.get(), &size, 0, pixels.data.data(), 0, nullptr))
        fail("can't make a PNG: {}", std::string_view(image.message));
    return {buffer.get(), size};
}

} // namespace molt
