#include "draw/text/fallback.h"

#include "core/error.h"
#include "core/utf8.h"
#include "draw/text/characters.h"

#include <algorithm>

namespace molt {

namespace embedded {
std::string_view sans_font();
std::string_view mono_font();
} // namespace embedded

namespace {

/// A page of Chinese on a machine with no font for it would otherwise bury the log.
constexpr std::size_t most_reports = 16;

FontData borrow(std::string_view bytes) {
    return FontData(hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                                   nullptr, nullptr));
}

bool can_show(const Face& face, char32_t c) {
    // HarfBuzz hides ignorable characters, and makes spaces of any width from the ordinary one.
    return is_ignorable(c) || face.has(c) || (is_space(c) && face.has(' '));
}

bool can_show(const Face& face, std::u32string_view grapheme) {
    const auto shows = [&](char32_t c) { return can_show(face, c); };
    if (std::ranges::all_of(grapheme, shows)) return true;
    // HarfBuzz also composes, so a font with é needs no combining acute.
    hb_codepoint_t composed = grapheme[0], next = 0;
    for (std::size_t i = 1; i < grapheme.size(); ++i, composed = next) {
        if (!hb_unicode_compose(hb_unicode_funcs_get_default(), composed, grapheme[i], &next)) return false;
        if (face.has(next) && std::ranges::all_of(grapheme.substr(i + 1), shows)) return true;
    }
    return false;
}

} // namespace

FontChoice::FontChoice(FaceList given, std::string_view text) : faces(given) {
    for (std::size_t at = 0; at < text.size() && !han;) {
        if (static_cast<unsigned char>(text[at]) < 0x80) {
            ++at;
            continue;
        }
        const char32_t c = next_character(text, at);
        if (is_kana(c)) han = Flavor::Japanese;
        if (is_hangul(c)) han = Flavor::Korean;
    }
}

std::shared_ptr<Face> Fallback::open(std::string bytes) {
    return opener_.open(font_data(std::move(bytes)));
}

const std::shared_ptr<Face>& Fallback::sans() {
    if (!sans_) sans_ = opener_.open(borrow(embedded::sans_font()));
    return sans_;
}

const std::shared_ptr<Face>& Fallback::mono() {
    if (!mono_) mono_ = opener_.open(borrow(embedded::mono_font()));
    return mono_;
}

Face* Fallback::find(std::u32string_view grapheme, const FontChoice& choice) {
    if (grapheme.size() > 1 && wants_color(grapheme))
        for (const auto& face : choice.faces)
            if (face->colored() && can_show(*face, grapheme)) return face.get();
    for (const auto& face : choice.faces)
        if (can_show(*face, grapheme)) return face.get();
    if (can_show(*sans(), grapheme)) return sans().get();
    return find_installed(grapheme, choice);
}

Face* Fallback::find_installed(std::u32string_view grapheme, const FontChoice& choice) {
    if (!system_) system_.emplace(opener_, search_ ? *search_ : system_font_search());
    Flavor flavor = Flavor::General;
    if (wants_color(grapheme))
        flavor = Flavor::Emoji;
    else if (is_cjk(grapheme[0]))
        flavor = choice.han.value_or(system_->local_han());

    // Real graphemes are short. Trying every character of an endless one would take quadratic time.
    for (const char32_t c : grapheme.substr(0, 8)) {
        if (is_ignorable(c)) continue;
        Face* const face = system_->find(c, flavor);
        if (face && can_show(*face, grapheme)) return face;
    }
    return nullptr;
}

Face& Fallback::find_or_box(char32_t character, const FontChoice& choice) {
    if (Face* const face = find({&character, 1}, choice)) return *face;
    if (reported_.size() < most_reports && reported_.insert(character).second)
        log_.warn(fmt("no font has the character U+{:04X}, so it shows as a box; add a font that has it{}",
                      static_cast<std::uint32_t>(character),
                      reported_.size() == most_reports ? " (further missing characters go unreported)" : ""));
    return *sans();
}

} // namespace molt
