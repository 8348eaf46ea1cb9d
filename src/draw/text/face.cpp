#include "draw/text/face.h"

#include "core/bytes.h"
#include "core/error.h"
#include "core/memory.h"

#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <hb-ft.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

namespace molt {
namespace {

using namespace std::string_view_literals;

/// FreeType opens a font whose last tables are cut off, as if it had never had them.
bool cut_short(std::string_view bytes) {
    if (!bytes.starts_with("\0\1\0\0"sv) && !bytes.starts_with("OTTO")) return false;
    const auto number = [&](std::size_t at, std::size_t length) {
        std::uint64_t value = 0;
        for (const char byte : bytes.substr(at, length))
            value = value << 8 | static_cast<unsigned char>(byte);
        return value;
    };
    constexpr std::size_t header = 12, record = 16, padding = 3;
    const auto directory_end = header + record * number(4, 2);
    if (directory_end > bytes.size()) return true;
    for (std::size_t at = header; at < directory_end; at += record)
        if (number(at + 8, 4) + number(at + 12, 4) > bytes.size() + padding) return true;
    return false;
}

/// FreeType unpacks all of a WOFF at once, and holds it to the size in its header.
void check_unpacked_size(std::string_view bytes) {
    constexpr std::uint32_t most_mebibytes = 256;
    if (!bytes.starts_with("wOFF") || bytes.size() < 20) return;
    const std::uint32_t size = big_endian(bytes.substr(16, 4));
    if (size > most_mebibytes << 20)
        fail("the font unpacks to over {} MiB, which is the limit", most_mebibytes);
    check_memory(size);
}

double pixels_per_em(const FT_Bitmap_Size& strike) {
    return strike.y_ppem >= 64 ? static_cast<double>(strike.y_ppem) / 64 : std::max<double>(strike.height, 1);
}

hb_bool_t freetype_glyph(hb_font_t*, void* face, hb_codepoint_t character, hb_codepoint_t* glyph, void*) {
    *glyph = FT_Get_Char_Index(static_cast<FT_Face>(face), character);
    return *glyph != 0;
}

hb_position_t freetype_advance(hb_font_t*, void* data, hb_codepoint_t glyph, void*) {
    auto* const face = static_cast<FT_Face>(data);
    const auto flags =
        FT_HAS_FIXED_SIZES(face) ? FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY : FT_LOAD_NO_SCALE;
    if (FT_Load_Glyph(face, glyph, static_cast<FT_Int32>(flags))) return 0;
    return static_cast<hb_position_t>(face->glyph->metrics.horiAdvance);
}

} // namespace

FontData font_data(std::string bytes) {
    if (bytes.size() > std::numeric_limits<std::int32_t>::max()) fail("the font is over 2 GB");
    auto* const owned = new std::string(std::move(bytes));
    return FontData(hb_blob_create(owned->data(), static_cast<unsigned>(owned->size()),
                                   HB_MEMORY_MODE_READONLY, owned,
                                   [](void* string) { delete static_cast<std::string*>(string); }));
}

void Face::Close::operator()(FT_Library library) const {
    FT_Done_FreeType(library);
}

void Face::Close::operator()(FT_Face face) const {
    FT_Done_Face(face);
}

Face::Face(FontData data, unsigned index, std::uint32_t id) : id_(id), data_(std::move(data)) {
    unsigned length = 0;
    const char* const bytes = hb_blob_get_data(data_, &length);
    if (length == 0) fail("the font file is empty");
    const std::string_view file(bytes, length);
    if (cut_short(file)) fail("the font file is cut short");
    check_unpacked_size(file);

    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library)) fail("FreeType can't start");
    library_.reset(library);

    FT_Face face = nullptr;
    if (const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes),
                                                  static_cast<FT_Long>(length), index, &face)) {
        if (file.starts_with("wOF2")) fail("this WOFF2 font can't be read; convert it to TTF, OTF or WOFF");
        fail("not a font, or a damaged one (FreeType error {}); TTF, OTF, TTC, WOFF, BDF and PCF work",
             error);
    }
    face_.reset(face);
    if (FT_IS_SCALABLE(face) ? face->units_per_EM == 0 : face->num_fixed_sizes == 0)
        fail("the font is damaged: it has neither outlines nor bitmaps");
    if (!face->charmap && (face->num_charmaps == 0 || FT_Set_Charmap(face, face->charmaps[0])))
        fail("the font is damaged: it doesn't say which glyph is which character");

    // The tables come through FreeType, which has unpacked them if the file is a WOFF.
    const hb::unique_ptr<hb_face_t> tables(hb_ft_face_create(face, nullptr));
    font_ = hb::unique_ptr<hb_font_t>(hb_font_create(tables.get()));
    choose_regular_weight();
    if (bitmap() || !FT_IS_SFNT(face)) measure_with_freetype();
    for (char32_t c = ' '; c < ascii_.size(); ++c) ascii_[c] = has(c);
}

/// A variable font's default is often its thinnest weight.
void Face::choose_regular_weight() {
    FT_MM_Var* variations = nullptr;
    if (!FT_IS_SFNT(face_) || FT_Get_MM_Var(face_.get(), &variations)) return;
    constexpr hb_tag_t weight = HB_TAG('w', 'g', 'h', 't');
    constexpr FT_Fixed regular = 400;
    std::vector<FT_Fixed> coordinates;
    for (const FT_Var_Axis& axis : std::span(variations->axis, variations->num_axis))
        coordinates.push_back(axis.tag == weight ? regular << 16 : axis.def);
    FT_Done_MM_Var(library_.get(), variations);
    if (!FT_Set_Var_Design_Coordinates(face_.get(), static_cast<FT_UInt>(coordinates.size()),
                                       coordinates.data()))
        hb_font_set_variation(font_.get(), weight, regular);
}

/// HarfBuzz knows nothing of strikes' advances, or of formats other than OpenType.
void Face::measure_with_freetype() {
    const hb::unique_ptr<hb_font_funcs_t> functions(hb_font_funcs_create());
    hb_font_funcs_set_nominal_glyph_func(functions.get(), freetype_glyph, nullptr, nullptr);
    hb_font_funcs_set_glyph_h_advance_func(functions.get(), freetype_advance, nullptr, nullptr);
    font_ = hb::unique_ptr<hb_font_t>(hb_font_create_sub_font(font_.get()));
    hb_font_set_funcs(font_.get(), functions.get(), face_.get(), nullptr);
}

bool Face::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) && glyph != 0;
}

bool Face::colored() const {
    return FT_HAS_COLOR(face_);
}

bool Face::bitmap() const {
    return FT_HAS_FIXED_SIZES(face_) && (!FT_IS_SCALABLE(face_) || colored());
}

Face::Metrics Face::metrics(float size) {
    const auto in_ems = [](double ascender, double descender, double height, double em) -> Metrics {
        const double spacing = std::max(height, ascender + std::abs(descender));
        if (ascender <= 0) return {.ascent = 1, .line_spacing = 1.25}; // The font doesn't say.
        return {ascender / em, spacing / em};
    };
    if (!bitmap()) return in_ems(face_->ascender, face_->descender, face_->height, face_->units_per_EM);
    const double em = select_strike(size) * 64;
    const FT_Size_Metrics& strike = face_->size->metrics;
    return in_ems(static_cast<double>(strike.ascender), static_cast<double>(strike.descender),
                  static_cast<double>(strike.height), em);
}

Face::Shaping Face::shaping(float size) {
    if (!bitmap()) return {font_.get(), static_cast<double>(face_->units_per_EM)};
    const double em = select_strike(size) * 64;
    hb_font_set_scale(font_.get(), static_cast<int>(em), static_cast<int>(em));
    return {font_.get(), em};
}

double Face::select_strike(float size) {
    const auto misfit = [&](const FT_Bitmap_Size& strike) {
        const double excess = pixels_per_em(strike) - size;
        // A picture looks better shrunk a lot than enlarged a little.
        return std::pair(colored() && excess < 0, std::abs(excess));
    };
    const std::span strikes(face_->available_sizes, static_cast<std::size_t>(face_->num_fixed_sizes));
    const auto best = std::ranges::min_element(strikes, {}, misfit);
    const auto index = static_cast<int>(best - strikes.begin());
    if (index != strike_) strike_ = FT_Select_Size(face_.get(), index) ? -1 : index;
    return pixels_per_em(*best);
}

} // namespace molt
