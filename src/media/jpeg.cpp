#include "core/bytes.h"
#include "core/error.h"
#include "media/error_jump.h"
#include "media/exif.h"
#include "media/formats.h"

#include <cstdio> // jpeglib.h needs FILE, and jerror.h needs jpeglib.h.

#include <jpeglib.h>

#include <jerror.h>

namespace molt {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

/// Encoders write about ten. Each costs a pass over the image, and can be only a few bytes long.
constexpr int max_scans = 100;

/// True of the warnings after which every pixel is still right. After the others, libjpeg makes some up.
bool is_harmless(int warning) {
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM ||
           warning == JWRN_NOT_SEQUENTIAL;
}

/// CMYK is stored inverted, with 255 for no ink, since Photoshop wrote it so.
Color from_cmyk(Color inks) {
    const auto channel = [&](std::uint8_t ink) {
        return static_cast<std::uint8_t>((ink * inks.a + 127) / 255);
    };
    return {channel(inks.r), channel(inks.g), channel(inks.b), 255};
}

class JpegDecoder {
public:
    JpegDecoder() {
        jpeg_.client_data = this;
        jpeg_.err = jpeg_std_error(&errors_);
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Pixels decode(std::string_view bytes) {
        Pixels pixels(read_header(bytes));
        const bool cmyk = jpeg_.out_color_space == JCS_CMYK;
        if (!cmyk) jpeg_.out_color_space = JCS_EXT_RGBA;
        const std::string exif = find_exif(); // libjpeg frees its copy when it finishes.

        const bool finished = jump_.run([&] {
            jpeg_start_decompress(&jpeg_);
            for (int y = 0; y < pixels.size.height; ++y) {
                auto* row = reinterpret_cast<JSAMPROW>(&pixels.at(0, y));
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
            jpeg_finish_decompress(&jpeg_);
        });
        if (!finished) throw_failure();
        if (cmyk) std::ranges::transform(pixels.data, pixels.data.begin(), from_cmyk);
        return apply_exif_orientation(std::move(pixels), exif);
    }

private:
    Size read_header(std::string_view bytes) {
        const bool finished = jump_.run([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.progress = &progress_;
            jpeg_mem_src(&jpeg_, unsigned_data(bytes), static_cast<unsigned long>(bytes.size()));
            jpeg_save_markers(&jpeg_, exif_marker, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        // The size comes first where it is known, since libjpeg has a limit of its own.
        if (jpeg_.image_width == 0 || jpeg_.image_height == 0) throw_failure();
        const Size size = checked_size("JPEG", jpeg_.image_width, jpeg_.image_height);
        if (!finished) throw_failure();
        if (jpeg_.data_precision != 8)
            fail("unsupported JPEG: it has {} bits a channel, not 8", jpeg_.data_precision);
        return size;
    }

    [[nodiscard]] std::string find_exif() const {
        constexpr std::string_view label("Exif\0\0", 6);
        for (auto* marker = jpeg_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (data.starts_with(label)) return std::string(data.substr(label.size()));
        }
        return {};
    }

    [[noreturn]] void throw_failure() const {
        if (errors_.msg_code == JWRN_JPEG_EOF) fail_truncated("JPEG");
        constexpr std::string_view prefix = "Corrupt JPEG data: ";
        fail_corrupt("JPEG", jump_.cause().substr(jump_.cause().starts_with(prefix) ? prefix.size() : 0));
    }

    static JpegDecoder& owner(j_common_ptr jpeg) { return *static_cast<JpegDecoder*>(jpeg->client_data); }

    [[noreturn]] static void on_error(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        jpeg->err->format_message(jpeg, message.data());
        owner(jpeg).jump_.leave(message.data());
    }

    static void on_message(j_common_ptr jpeg, int level) {
        const bool is_warning = level < 0;
        if (is_warning && !is_harmless(jpeg->err->msg_code)) on_error(jpeg);
    }

    static void on_progress(j_common_ptr jpeg) {
        JpegDecoder& self = owner(jpeg);
        if (self.jpeg_.input_scan_number > max_scans) self.jump_.leave("it has too many progressive scans");
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    ErrorJump jump_;
};

} // namespace

Pixels decode_jpeg(std::string_view bytes) {
    return JpegDecoder().decode(bytes);
}

} // namespace molt
