#pragma once

#include "draw/text/typesetter.h"

#include <optional>

namespace molt {

/// Finds fonts by the name of their family, and glyphs one character at a time, as programs for Windows do.
/// Its faces are not for a `Typesetter`.
class FontCatalog {
public:
    struct Match {
        std::shared_ptr<Face> face;
        double ascent = 0, descent = 0; ///< In ems, as Windows has them: together they are its cell.
        bool bold = false, italic = false;
    };
    struct Glyph {
        GlyphImage image;
        double advance = 0; ///< In pixels.
    };

    explicit FontCatalog(const Log& log);
    ~FontCatalog();

    /// Adds each font of a file, ahead of the system's. Throws an `Error` with the cause.
    void add(std::string bytes);
    /// The nearest style of a family, which may be named in any case, and in any language that its file has.
    [[nodiscard]] std::optional<Match> find(std::string_view name, bool bold, bool italic);
    [[nodiscard]] const std::shared_ptr<Face>& sans();
    [[nodiscard]] const std::shared_ptr<Face>& mono();

    /// In ems. Nothing if the face lacks the character.
    [[nodiscard]] static std::optional<double> advance(Face& face, char32_t character);
    /// The first that has the character, of `faces`, the built-in font and the system's. Kana or hangul in
    /// `context` pick among the forms of Han characters.
    [[nodiscard]] Face& face_for(char32_t character, FaceList faces, std::string_view context);
    [[nodiscard]] static Glyph glyph(Face& face, char32_t character, float pixels_per_em);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace molt
