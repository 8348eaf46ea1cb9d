#pragma once

#include "draw/text/catalog.h"
#include "rgss/text/font.h"
#include "rgss/text/mask.h"

#include <unordered_map>

namespace molt::rgss {

struct StandIn;

/// A font at one size and in one style, with the letters that it has drawn so far.
///
/// Each letter has a whole number of pixels to itself, with no kerning or ligatures. Games rely on that,
/// since they write messages a letter at a time.
class Typeface {
public:
    struct Letter {
        Mask mask; ///< From the pen, at the top of the line.
        int advance = 0;
    };

    /// `otherwise` stands in if none of the style's names is known.
    Typeface(FontCatalog& catalog, const Font::Style& style, const StandIn& otherwise);

    /// Of a line, in pixels.
    [[nodiscard]] int height() const { return height_; }
    /// `line` is the text that it is in. The result lasts as long as the typeface.
    [[nodiscard]] const Letter& letter(char32_t character, std::string_view line);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    void choose_faces(const Font::Style& style, const StandIn& otherwise);
    [[nodiscard]] Letter draw(char32_t character, std::string_view line) const;

    FontCatalog& catalog_;
    int height_;
    bool bold_, italic_;
    FontCatalog::Match first_;
    std::vector<std::shared_ptr<Face>> faces_; ///< From `first_` on.
    const StandIn* stand_in_ = nullptr;        ///< Set if the font that is wanted is missing.
    int em_ = 1, baseline_ = 0;                ///< In pixels.
    int pitch_ = 0;                            ///< The advance of every narrow letter; 0 if they differ.
    bool has_han_ = false;                     ///< Whether the font that is wanted does.
    std::unordered_map<char32_t, Letter> letters_;
    std::size_t bytes_ = 0;
};

} // namespace molt::rgss
