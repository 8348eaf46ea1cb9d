#pragma once

// The C interface between svg.cpp and the module that holds librsvg. The caller owns every buffer,
// and no exception crosses.

#include <cstddef>
#include <cstdint>

extern "C" {

struct MoltSvg;

/// Why a call failed, ended by a zero.
struct MoltSvgError {
    char text[512];
};

struct MoltSvgModule {
    /// True if `bytes` are gzip data that unpacks to exactly `out_size` bytes.
    bool (*gunzip)(const char* bytes, std::size_t size, char* out, std::size_t out_size);
    /// Null on failure. The drawing's own size is in pixels at 96 dpi.
    MoltSvg* (*open)(const char* bytes, std::size_t size, double* width, double* height, MoltSvgError* error);
    /// Stretches the drawing over `rgba`, which must be zeroed and aligned to 4 bytes. Alpha is straight.
    bool (*draw)(MoltSvg* svg, int width, int height, std::uint8_t* rgba, MoltSvgError* error);
    void (*close)(MoltSvg* svg);
};

using MoltSvgEntry = const MoltSvgModule*();
}

/// The module's one export, a `MoltSvgEntry`. Its number goes up with any change to this file's types.
inline constexpr const char* molt_svg_entry_name = "molt_svg_module_1";
