#pragma once

#include "draw/text/system_fonts.h"

#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>

namespace molt {

/// What a piece of text asks of its fonts.
struct FontChoice {
    FaceList faces;
    std::optional<Flavor> han; ///< Set if the text shows its language by kana or hangul.

    FontChoice(FaceList given, std::string_view text);
};

/// Picks the face for each grapheme, and owns the built-in and system faces that it falls back on.
class Fallback {
public:
    /// With no `search`, it uses the system's.
    Fallback(Log log, std::optional<FontSearch> search) : log_(std::move(log)), search_(std::move(search)) {}

    [[nodiscard]] std::shared_ptr<Face> open(std::string bytes);
    [[nodiscard]] const std::shared_ptr<Face>& sans();
    [[nodiscard]] const std::shared_ptr<Face>& mono();

    /// The face that gives the text its line spacing.
    [[nodiscard]] Face& first(const FontChoice& choice) {
        return choice.faces.empty() ? *sans() : *choice.faces[0];
    }

    /// The first face that has all of `grapheme`, or null.
    [[nodiscard]] Face* find(std::u32string_view grapheme, const FontChoice& choice);

    /// The first face that has `character`. Failing that, it warns and gives one that draws a box.
    [[nodiscard]] Face& find_or_box(char32_t character, const FontChoice& choice);

private:
    Face* find_installed(std::u32string_view grapheme, const FontChoice& choice);

    Log log_;
    std::optional<FontSearch> search_;
    FaceOpener opener_;
    std::shared_ptr<Face> sans_, mono_;
    std::optional<SystemFonts> system_;
    std::unordered_set<char32_t> reported_;
};

} // namespace molt
