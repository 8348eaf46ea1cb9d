#pragma once

#include "core/geometry.h"
#include "core/log.h"
#include "media/pixels.h"

#include <cstdint>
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
    float size = 16; ///< The height of an em, in game units.
    float wrap = 0;  ///< The width at which lines break; 0 breaks only at newlines.
    Align align = Align::Left;
    float line_height = 1; ///< From baseline to baseline, as a multiple of the first face's own spacing.
};

struct PlacedGlyph {
    Face* face = nullptr;
    std::uint32_t index = 0;
    Vec2 position; ///< On the baseline, in game units from the text's anchor.
};

/// Where each glyph goes. It doesn't depend on the pixel ratio or the transform.
struct TextLayout {
    std::vector<PlacedGlyph> glyphs; ///< Line by line, from the left. Spaces have none.
    float width = 0, height = 0;     ///< The widest line, and all the lines together.
    int lines = 0;
};

/// The longest side of a glyph's image, in pixels.
inline constexpr int max_glyph_side = 2048;

struct GlyphImage {
    Pixels pixels;         ///< White with coverage as alpha, unless `colored`. Empty for a blank glyph.
    int left = 0, top = 0; ///< From the pen on the baseline to the top left pixel, with y down.
    bool colored = false;  ///< An emoji, which the text's colour doesn't tint.
};

/// Where to look for a character that neither the game's fonts nor the built-in one has.
struct FontSearch {
    std::vector<std::string> folders; ///< Searched with their subfolders.
    std::string locale;               ///< Like "ja" or "zh_TW". It picks among the forms of Han characters.
};

/// Turns text into placed glyphs, and glyphs into pixels. It needs no GPU.
class Typesetter {
public:
    /// Falls back on the system's fonts, in the user's locale. Nothing is loaded until it is needed.
    explicit Typesetter(const Log& log);
    Typesetter(const Log& log, FontSearch search);
    ~Typesetter();

    /// Opens a font file. Throws an `Error` with the cause, to which the caller adds the file's name.
    [[nodiscard]] std::shared_ptr<Face> open(std::string bytes);
    [[nodiscard]] const std::shared_ptr<Face>& sans();
    [[nodiscard]] const std::shared_ptr<Face>& mono();

    /// Lays out UTF-8 text. The anchor is at its top. With `wrap`, lines align in a box of that width
    /// that starts at the anchor; without, they start, centre or end on the anchor.
    /// The result is valid until the next call, and text that was laid out lately allocates nothing.
    /// `faces` must come from this typesetter. Text over 4 MiB is an `Error`.
    [[nodiscard]] const TextLayout& layout(std::string_view text, FaceList faces, const TextStyle& style);

    /// Forgets layouts that have gone unused. Call it once a frame.
    void end_frame();

    /// A glyph at `pixels_per_em`, moved right by `shift` (0 to 1) of a pixel. A pixel font's glyph
    /// moves by the nearest whole pixel, to stay crisp. A damaged glyph, or one that would be over
    /// `max_glyph_side`, comes out empty.
    [[nodiscard]] GlyphImage rasterize(Face& face, std::uint32_t index, float pixels_per_em, float shift);

    /// A number that no other face of this typesetter has or had, for keying caches.
    [[nodiscard]] static std::uint32_t id(const Face& face);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace molt
