// The browser draws SVG. It decodes only asynchronously, so web/player/svg.ts has done that for each of the
// game's files beforehand, and knows a drawing again by its bytes.

#include "core/page_import.h"
#include "media/modules.h"

#define ZLIB_CONST
#include <zlib.h>

/// A `MoltSvg` is the page's number for a drawing. `error` has room for `room` bytes.
MOLT_PAGE_IMPORT(svg_open)
MoltSvg* page_svg_open(const char* bytes, std::size_t size, double* width, double* height, char* error,
                       std::size_t room);
MOLT_PAGE_IMPORT(svg_draw)
bool page_svg_draw(MoltSvg* svg, int width, int height, std::uint8_t* rgba, char* error, std::size_t room);

namespace molt {
namespace {

bool gunzip(const char* bytes, std::size_t size, char* out, std::size_t out_size) {
    constexpr int gzip_only = 16;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes),
                    .avail_in = static_cast<uInt>(size),
                    .next_out = reinterpret_cast<Bytef*>(out),
                    .avail_out = static_cast<uInt>(out_size)};
    if (inflateInit2(&stream, MAX_WBITS + gzip_only) != Z_OK) return false;
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole;
}

MoltSvg* open_svg(const char* bytes, std::size_t size, double* width, double* height, MoltSvgError* error) {
    return page_svg_open(bytes, size, width, height, error->text, sizeof error->text);
}

bool draw_svg(MoltSvg* svg, int width, int height, std::uint8_t* rgba, MoltSvgError* error) {
    return page_svg_draw(svg, width, height, rgba, error->text, sizeof error->text);
}

/// The page keeps each drawing for the whole run, since a rewind may ask for an old one.
void close_svg(MoltSvg* /*svg*/) {}

} // namespace

const MoltSvgModule& svg_module() {
    static constexpr MoltSvgModule functions{gunzip, open_svg, draw_svg, close_svg};
    return functions;
}

} // namespace molt
