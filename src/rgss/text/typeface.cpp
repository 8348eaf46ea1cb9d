#include "rgss/text/typeface.h"

#include "draw/text/characters.h"
#include "rgss/text/stand_ins.h"

#include <ranges>

namespace molt::rgss {
namespace {

/// How far a slant that is made up leans, for each pixel of height.
constexpr double slant = 0.25;
/// In ems. Han characters fill a square, of which this much is above the baseline.
constexpr double han_ascent = 0.88;
/// In ems. No letter is wider, unless its font is damaged.
constexpr double widest = 16;

int rounded(double length) {
    return static_cast<int>(std::lround(length));
}

/// A coloured glyph, such as an emoji, keeps its light parts.
Mask mask_of(const GlyphImage& image) {
    Mask mask(image.left, image.top, image.pixels.size.width, image.pixels.size.height);
    std::ranges::transform(image.pixels.data, mask.ink.begin(), [](Color pixel) {
        return static_cast<std::uint8_t>(pixel.a * std::max({pixel.r, pixel.g, pixel.b}) / 255);
    });
    return mask;
}

} // namespace

Typeface::Typeface(FontCatalog& catalog, const Font::Style& style, const StandIn& otherwise)
    : catalog_(catalog), height_(style.size.value), bold_(style.bold), italic_(style.italic) {
    choose_faces(style, otherwise);
    const double ascent = stand_in_ ? stand_in_->ascent : first_.ascent;
    const double cell = stand_in_ ? stand_in_->cell : first_.ascent + first_.descent;
    // As on Windows, the em is the whole number of pixels whose cell is nearest the height, but not over it.
    em_ = rounded(height_ / cell);
    if (rounded(em_ * cell) > height_) --em_;
    em_ = std::max(em_, 1);
    baseline_ = rounded(em_ * ascent);

    const auto advance = [&](char32_t c) { return FontCatalog::advance(*first_.face, c); };
    if (stand_in_) {
        pitch_ = rounded(stand_in_->pitch * em_);
        has_han_ = !stand_in_->script.empty();
    } else {
        if (advance('i') == advance('W')) pitch_ = rounded(std::min(advance('W').value_or(0), widest) * em_);
        has_han_ = advance(U'一') || advance(U'가');
    }
}

/// The first name that is known sets the measures. The fonts after it supply the letters that it lacks.
void Typeface::choose_faces(const Font::Style& style, const StandIn& otherwise) {
    for (const std::string& name : style.name.value.items) {
        const bool chosen = first_.face || stand_in_;
        if (const auto match = catalog_.find(name, bold_, italic_)) {
            if (chosen)
                faces_.push_back(match->face);
            else
                first_ = *match;
        } else if (!chosen) {
            stand_in_ = find_stand_in(name);
        }
    }
    if (!first_.face) {
        if (!stand_in_) stand_in_ = &otherwise;
        first_.face = stand_in_->pitch > 0 ? catalog_.mono() : catalog_.sans();
        for (const auto name : std::views::split(stand_in_->lookalikes, ','))
            if (const auto match = catalog_.find({name.begin(), name.end()}, bold_, italic_)) {
                first_ = *match;
                break;
            }
    }
    faces_.insert(faces_.begin(), first_.face);
}

const Typeface::Letter& Typeface::letter(char32_t character, std::string_view line) {
    if (const auto known = letters_.find(character); known != letters_.end()) return known->second;
    const Letter& made = letters_.emplace(character, draw(character, line)).first->second;
    bytes_ += sizeof made + made.mask.ink.size();
    return made;
}

Typeface::Letter Typeface::draw(char32_t character, std::string_view line) const {
    if (is_ignorable(character)) return {};
    if (is_control(character) || is_newline(character) || character == '\t') character = ' ';
    const std::string context = std::string(stand_in_ ? stand_in_->script : "").append(line.substr(0, 256));
    constexpr char32_t wide_space = 0x3000;
    Face& face = catalog_.face_for(character, faces_, context);
    const bool own = &face == first_.face.get();

    // Windows borrows East Asian letters from a font whose em is the whole height of the line.
    const bool wide = is_cjk(character) || character == wide_space, borrowed = wide && !own && !has_han_;
    // A pixel font's own em may be far larger than its line.
    const int em = borrowed ? height_ : own ? em_ : std::min(em_, height_);
    const auto [image, natural] = FontCatalog::glyph(face, character, static_cast<float>(em));
    Letter letter{mask_of(image), rounded(std::clamp(natural, 0.0, widest * em))};
    // Windows's hangul is square, and a box takes the room that its letter would.
    if (wide && (!FontCatalog::advance(face, character) || (is_hangul(character) && (stand_in_ || !own))))
        letter.advance = em;
    if (is_space(character)) letter.mask = {};

    // A bold lookalike with no fixed pitch is wider than the stand-in's widths, which are of the regular
    // weight.
    const bool measured = stand_in_ && (pitch_ > 0 || !first_.bold);
    if (const auto ems = measured ? stand_in_->advance(character) : std::nullopt) {
        letter.advance =
            pitch_ > 0 ? pitch_ * rounded(*ems / stand_in_->pitch) : std::max(1, rounded(*ems * em));
    } else if (pitch_ > 0 && letter.advance > 0 && !borrowed) {
        if (has_han_ && std::abs(letter.advance - 2 * pitch_) <= std::max(1, em / 4))
            letter.advance = 2 * pitch_;
        else if (stand_in_)
            letter.advance = pitch_;
    }

    const bool fitted = stand_in_ || !own;
    const double scale =
        fitted && natural > letter.advance + 0.5 && letter.advance > 0 ? letter.advance / natural : 1;
    const bool slanted = italic_ && !(own && first_.italic);
    if (scale < 1 || slanted) letter.mask = letter.mask.skewed(scale, slanted ? slant : 0);
    if (fitted && scale == 1)
        letter.mask.left += std::max(0, static_cast<int>((letter.advance - natural) / 2));
    if (bold_ && !(own && first_.bold) && letter.advance > 0) {
        const Mask thin = std::exchange(letter.mask, {});
        letter.mask = Mask(thin.left, thin.top, thin.width + 1, thin.height);
        for (const int x : {0, 1}) letter.mask.stamp(thin, x, 0);
        ++letter.advance;
    }
    letter.mask.top += borrowed ? rounded(han_ascent * em) : baseline_;
    return letter;
}

} // namespace molt::rgss
