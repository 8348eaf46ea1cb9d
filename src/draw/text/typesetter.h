#pragma once

#include "core/geometry.h"
#include "core/handle.h"
#include "core/log.h"
#include "media/pixels.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace molt {

/// One font file, opened.
class Face;

/// Faces in the order tried for each character. After them come the built-in font and the system's.
using FaceList = std::span<const std::shared_ptr<Face>>;

enum class Align { Left, Center, Right };

struct TextStyle {
    float size = 16;       ///< The height of an em, in game units.
    float wrap = 0;        ///< The width at which lines break; 0 breaks only at newlines.
    Align align = Align::Left;
    float line_height = 1; ///< A multiple of the first face's own line spacing.
};

struct PlacedGlyph {
    Face* face = nullptr;
    std::uint32_t index = 0;
    Vec2 position; ///< On the baseline, in game units from the text's anchor.
};

/// Where each glyph goes. It doesn't depend on the pixel ratio or the transform.
struct TextLayout {
    std::vector<PlacedGlyph> glyphs;
    float width = 0, height = 0; ///< The widest line, and all the lines together.
    int lines = 0;
};

struct GlyphImage {
    Pixels pixels; ///< White with coverage as alpha, unless `colored`. Empty for a blank glyph.
    int left = 0, top = 0; ///< From the pen on the baseline to the top left pixel, with y down.
    bool colored = false;  ///< An emoji, which the text's colour doesn't tint.
};

/// Turns text into placed glyphs, and glyphs into pixels. It needs no GPU.
class Typesetter {
public:
    explicit Typesetter(const Log& log);
    ~Typesetter();

    /// Opens a font file. Throws an `Error` with the cause, to which the caller adds the file's name.
    [[nodiscard]] std::shared_ptr<Face> open(std::string bytes);
    [[nodiscard]] const std::shared_ptr<Face>& sans();
    [[nodiscard]] const std::shared_ptr<Face>& mono();

    /// Lays out UTF-8 text. The anchor is at its top. With `wrap`, lines align in a box of that width
    /// that starts at the anchor; without, they start, centre or end on the anchor.
    /// The result is valid until the next call, and text that was laid out lately allocates nothing.
    [[nodiscard]] const TextLayout& layout(std::string_view text, FaceList faces, const TextStyle& style);

    /// Forgets layouts that have gone unused. Call it once a frame.
    void end_frame();

    /// A glyph at `pixels_per_em`, moved right by `shift` (0 to 1) of a pixel.
    [[nodiscard]] GlyphImage rasterize(Face& face, std::uint32_t index, float pixels_per_em, float shift);

    /// A number that no other face of this typesetter has or had, for keying caches.
    [[nodiscard]] static std::uint32_t id(const Face& face);
};

} // namespace molt
