#include "media/svg_module.h"

#include <librsvg/rsvg.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>

struct MoltSvg {
    RsvgHandle* handle;
    RsvgRectangle viewport;
};

namespace {

template <class T>
using Owned = std::unique_ptr<T, decltype(&g_object_unref)>;

constexpr double css_dpi = 96;

/// While it lives, keeps Pango from writing to stderr about text that it can't lay out.
class QuietPango {
public:
    QuietPango() = default;
    QuietPango(const QuietPango&) = delete;
    QuietPango& operator=(const QuietPango&) = delete;
    ~QuietPango() { g_log_remove_handler("Pango", handler_); }

private:
    static void ignore(const char*, GLogLevelFlags, const char*, void*) {}

    /// GLib can give two threads that ask at once the same number.
    static guint add_handler() {
        static std::mutex asking;
        const std::scoped_lock lock(asking);
        return g_log_set_handler("Pango", G_LOG_LEVEL_MASK, ignore, nullptr);
    }

    guint handler_ = add_handler();
};

void report(GError* cause, MoltSvgError* error) {
    g_strlcpy(error->text, cause ? cause->message : "librsvg gave no cause", sizeof error->text);
    g_clear_error(&cause);
}

/// 0 for a length that depends on where the drawing is put, such as a percentage.
double to_pixels(RsvgLength length) {
    switch (length.unit) {
    case RSVG_UNIT_PX: return length.length;
    case RSVG_UNIT_IN: return length.length * css_dpi;
    case RSVG_UNIT_CM: return length.length * css_dpi / 2.54;
    case RSVG_UNIT_MM: return length.length * css_dpi / 25.4;
    case RSVG_UNIT_PT: return length.length * css_dpi / 72;
    case RSVG_UNIT_PC: return length.length * css_dpi / 6;
    default: return 0;
    }
}

RsvgRectangle own_viewport(RsvgHandle* handle) {
    double width = 0, height = 0;
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height)) return {0, 0, width, height};

    RsvgLength stated_width{}, stated_height{};
    gboolean has_box = FALSE;
    RsvgRectangle box{};
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, &stated_width, nullptr, &stated_height, &has_box,
                                         &box);
    width = to_pixels(stated_width);
    height = to_pixels(stated_height);
    if (has_box && box.width > 0 && box.height > 0) {
        if (width > 0) return {0, 0, width, width * box.height / box.width};
        if (height > 0) return {0, 0, height * box.width / box.height, height};
        return {0, 0, box.width, box.height};
    }

    // A side that nothing states reaches as far as the drawing does, when laid out at CSS's default size.
    const RsvgRectangle fallback{0, 0, width > 0 ? width : 300, height > 0 ? height : 150};
    const QuietPango quiet;
    RsvgRectangle ink{};
    if (!rsvg_handle_get_geometry_for_layer(handle, nullptr, &fallback, &ink, nullptr, nullptr))
        return fallback;
    const double right = ink.x + ink.width, bottom = ink.y + ink.height;
    if (!(right > 0 && bottom > 0)) return fallback;
    return {0, 0, width > 0 ? width : right, height > 0 ? height : bottom};
}

/// From cairo's pixels, which are premultiplied ARGB in native words.
void to_straight_rgba(std::uint8_t* pixel, std::size_t count) {
    for (; count > 0; --count, pixel += 4) {
        std::uint32_t argb = 0;
        std::memcpy(&argb, pixel, sizeof argb);
        const std::uint32_t alpha = argb >> 24;
        for (int channel = 0; channel < 3; ++channel) {
            std::uint32_t value = argb >> (16 - 8 * channel) & 0xff;
            if (alpha != 0 && alpha != 255) value = std::min(255u, (value * 255 + alpha / 2) / alpha);
            pixel[channel] = static_cast<std::uint8_t>(value);
        }
        pixel[3] = static_cast<std::uint8_t>(alpha);
    }
}

bool gunzip(const char* bytes, std::size_t size, char* out, std::size_t out_size) {
    const Owned<GZlibDecompressor> gzip(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP),
                                        g_object_unref);
    gsize read = 0, written = 0;
    const GConverterResult result = g_converter_convert(G_CONVERTER(gzip.get()), bytes, size, out, out_size,
                                                        G_CONVERTER_INPUT_AT_END, &read, &written, nullptr);
    return result == G_CONVERTER_FINISHED && written == out_size;
}

MoltSvg* open_svg(const char* bytes, std::size_t size, double* width, double* height, MoltSvgError* error) {
    const Owned<GInputStream> stream(
        g_memory_input_stream_new_from_data(bytes, static_cast<gssize>(size), nullptr), g_object_unref);
    GError* cause = nullptr;
    // With no base file, librsvg follows no reference but a data: URI. That keeps an SVG from reading files.
    Owned<RsvgHandle> handle(
        rsvg_handle_new_from_stream_sync(stream.get(), nullptr, RSVG_HANDLE_FLAGS_NONE, nullptr, &cause),
        g_object_unref);
    if (!handle) {
        report(cause, error);
        return nullptr;
    }
    rsvg_handle_set_dpi(handle.get(), css_dpi);
    const RsvgRectangle viewport = own_viewport(handle.get());
    *width = viewport.width;
    *height = viewport.height;
    auto* svg = new (std::nothrow) MoltSvg{handle.release(), viewport};
    if (!svg) g_strlcpy(error->text, "out of memory", sizeof error->text);
    return svg;
}

bool draw_svg(MoltSvg* svg, int width, int height, std::uint8_t* rgba, MoltSvgError* error) {
    cairo_surface_t* surface =
        cairo_image_surface_create_for_data(rgba, CAIRO_FORMAT_ARGB32, width, height, width * 4);
    cairo_t* cairo = cairo_create(surface);
    // A larger viewport would keep the drawing's proportions instead of stretching it.
    cairo_scale(cairo, width / svg->viewport.width, height / svg->viewport.height);
    GError* cause = nullptr;
    const QuietPango quiet;
    const bool drawn = rsvg_handle_render_document(svg->handle, cairo, &svg->viewport, &cause);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    if (drawn)
        to_straight_rgba(rgba, static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    else
        report(cause, error);
    return drawn;
}

void close_svg(MoltSvg* svg) {
    g_object_unref(svg->handle);
    delete svg;
}

constexpr MoltSvgModule functions{gunzip, open_svg, draw_svg, close_svg};

} // namespace

extern "C" G_MODULE_EXPORT const MoltSvgModule* molt_svg_module_1() {
    return &functions;
}
