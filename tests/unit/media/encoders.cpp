#include "encoders.h"

#include <cstdio>
#include <cstdlib>

#include <gif_lib.h>
#include <jpeglib.h>
#include <png.h>

namespace molt::test {
namespace {

void set_png_transparency(png_structp writer, png_infop info, const Png& png) {
    if (!png.palette.empty()) {
        std::vector<png_color> colors;
        std::vector<png_byte> alphas;
        for (const Color color : png.palette) {
            colors.push_back({color.r, color.g, color.b});
            alphas.push_back(color.a);
        }
        png_set_PLTE(writer, info, colors.data(), static_cast<int>(colors.size()));
        png_set_tRNS(writer, info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
    } else if (png.first_is_key) {
        const auto sample = [&](std::size_t i) { return static_cast<png_uint_16>(png.samples[i]); };
        const png_color_16 key{0, sample(0), sample(1), sample(2), sample(0)};
        png_set_tRNS(writer, info, nullptr, 0, &key);
    }
}

ColorMapObject* gif_palette(const std::vector<Color>& palette) {
    std::vector<GifColorType> colors;
    for (const Color color : palette) colors.push_back({color.r, color.g, color.b});
    return colors.empty() ? nullptr : GifMakeMapObject(static_cast<int>(colors.size()), colors.data());
}

} // namespace

std::string from_hex(std::string_view hex) {
    std::string bytes;
    for (std::size_t at = hex.find_first_not_of(' '); at < hex.size();
         at = hex.find_first_not_of(' ', at + 2))
        bytes += static_cast<char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16));
    return bytes;
}

std::string little(std::int64_t value, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

std::string encode(const Png& png) {
    std::string file;
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(writer);
    const auto append = [](png_structp to, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(bytes), count);
    };
    png_set_write_fn(writer, &file, append, [](png_structp) {});
    png_set_IHDR(writer, info, png.size.width, png.size.height, png.depth, png.color_type, png.interlaced, 0,
                 0);
    set_png_transparency(writer, info, png);
    png_set_gAMA(writer, info, 1.0);
    const png_color_8 significant_bits{1, 1, 1, 1, 1};
    png_set_sBIT(writer, info, &significant_bits);

    std::vector<png_byte> bytes;
    for (const unsigned sample : png.samples) {
        if (png.depth == 16) bytes.push_back(static_cast<png_byte>(sample >> 8));
        bytes.push_back(static_cast<png_byte>(sample));
    }
    std::vector<png_bytep> rows;
    for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / png.size.height)
        rows.push_back(&bytes[at]);
    png_set_rows(writer, info, rows.data());
    png_write_png(writer, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&writer, &info);
    return file;
}

std::string encode(const Jpeg& jpeg) {
    jpeg_compress_struct writer{};
    jpeg_error_mgr errors{};
    writer.err = jpeg_std_error(&errors);
    jpeg_create_compress(&writer);
    unsigned char* buffer = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&writer, &buffer, &size);

    const std::size_t stride = jpeg.samples.size() / jpeg.size.height;
    writer.image_width = jpeg.size.width;
    writer.image_height = jpeg.size.height;
    writer.input_components = static_cast<int>(stride) / jpeg.size.width;
    writer.in_color_space = jpeg.space == Jpeg::Space::Grey  ? JCS_GRAYSCALE
                            : jpeg.space == Jpeg::Space::Rgb ? JCS_RGB
                                                             : JCS_CMYK;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, 100, TRUE);
    if (jpeg.space == Jpeg::Space::Ycck) jpeg_set_colorspace(&writer, JCS_YCCK);
    if (jpeg.progressive) jpeg_simple_progression(&writer);

    jpeg_start_compress(&writer, TRUE);
    if (!jpeg.exif.empty()) {
        const std::string marker = std::string("Exif\0\0", 6) + jpeg.exif;
        jpeg_write_marker(&writer, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                          static_cast<unsigned>(marker.size()));
    }
    std::vector<std::uint8_t> samples = jpeg.samples;
    for (std::size_t at = 0; at < samples.size(); at += stride) {
        JSAMPROW row = &samples[at];
        jpeg_write_scanlines(&writer, &row, 1);
    }
    jpeg_finish_compress(&writer);
    jpeg_destroy_compress(&writer);
    std::string file(reinterpret_cast<char*>(buffer), size);
    std::free(buffer);
    return file;
}

std::string encode_gif(Size screen, const std::vector<Color>& palette, const std::vector<GifFrame>& frames) {
    std::string file;
    const auto append = [](GifFileType* to, const GifByteType* bytes, int count) {
        static_cast<std::string*>(to->UserData)->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    };
    int error = 0;
    GifFileType* writer = EGifOpen(&file, append, &error);
    EGifSetGifVersion(writer, true);
    ColorMapObject* global = gif_palette(palette);
    EGifPutScreenDesc(writer, screen.width, screen.height, 8, 0, global);
    GifFreeMapObject(global);
    for (GifFrame frame : frames) {
        const GraphicsControlBlock control{DISPOSAL_UNSPECIFIED, false, 10, frame.transparent_index};
        GifByteType extension[4];
        EGifGCBToExtension(&control, extension);
        EGifPutExtension(writer, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension);
        ColorMapObject* local = gif_palette(frame.palette);
        EGifPutImageDesc(writer, frame.place.x, frame.place.y, frame.place.width, frame.place.height,
                         frame.interlaced, local);
        GifFreeMapObject(local);
        EGifPutLine(writer, frame.indices.data(), static_cast<int>(frame.indices.size()));
    }
    EGifCloseFile(writer, &error);
    return file;
}

std::string encode(const Bmp& bmp) {
    const std::int64_t offset = 54 + std::ssize(bmp.table);
    return "BM" + little(offset + std::ssize(bmp.data), 8) + little(offset, 4) + little(40, 4) +
           little(bmp.size.width, 4) + little(bmp.size.height, 4) + little(1, 2) + little(bmp.bits, 2) +
           little(bmp.compression, 4) + std::string(20, '\0') + bmp.table + bmp.data;
}

std::string riff_chunk(std::string_view name, const std::string& content) {
    return std::string(name) + little(std::ssize(content), 4) + content +
           std::string(content.size() % 2, '\0');
}

std::string webp_file(const std::string& chunks) {
    return riff_chunk("RIFF", "WEBP" + chunks);
}

} // namespace molt::test
