#include "draw/text/catalog.h"

#include "core/error.h"
#include "draw/text/fallback.h"
#include "draw/text/raster.h"

#include <hb-ot.h>

#include <deque>
#include <set>

namespace molt {
namespace {

constexpr float regular_weight = 400, bold_weight = 700, least_bold_weight = 600;

struct Entry {
    FontData data;
    unsigned index = 0;
    std::set<std::string> names; ///< In lower case.
    float weight = regular_weight;
    FontCatalog::Match match; ///< Its face is opened when it is first wanted.
};

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return lower;
}

Entry describe(const FontData& data, unsigned index) {
    Entry entry{data, index};
    const hb::unique_ptr<hb_face_t> face(hb_face_create(data, index));
    unsigned count = 0;
    const hb_ot_name_entry_t* names = hb_ot_name_list_names(face.get(), &count);
    for (const hb_ot_name_entry_t& name : std::span(names, count)) {
        if (name.name_id != HB_OT_NAME_ID_FONT_FAMILY && name.name_id != HB_OT_NAME_ID_FULL_NAME) continue;
        std::array<char, 256> text{};
        auto length = static_cast<unsigned>(text.size());
        hb_ot_name_get_utf8(face.get(), name.name_id, name.language, &length, text.data());
        if (length > 0) entry.names.insert(lower_case({text.data(), length}));
    }

    const hb::unique_ptr<hb_font_t> font(hb_font_create(face.get()));
    const auto metric = [&](hb_ot_metrics_tag_t tag) {
        hb_position_t units = 0;
        hb_ot_metrics_get_position_with_fallback(font.get(), tag, &units);
        return std::abs(static_cast<double>(units)) / hb_face_get_upem(face.get());
    };
    FontCatalog::Match& match = entry.match;
    match.ascent = metric(HB_OT_METRICS_TAG_HORIZONTAL_CLIPPING_ASCENT);
    match.descent = metric(HB_OT_METRICS_TAG_HORIZONTAL_CLIPPING_DESCENT);
    if (match.ascent + match.descent < 0.25) match = {.ascent = 0.8, .descent = 0.2}; // it doesn't say
    entry.weight = hb_style_get_value(font.get(), HB_STYLE_TAG_WEIGHT);
    match.bold = entry.weight >= least_bold_weight;
    match.italic = hb_style_get_value(font.get(), HB_STYLE_TAG_ITALIC) > 0;
    return entry;
}

} // namespace

struct FontCatalog::Parts {
    Fallback fallback;
    FaceOpener opener;
    std::deque<Entry> added;
    std::optional<std::deque<Entry>> installed;

    std::optional<Match> best(std::deque<Entry>& entries, const std::string& name, bool bold, bool italic) {
        const auto misfit = [&](const Entry* entry) {
            return std::pair(entry->match.italic != italic,
                             std::abs(entry->weight - (bold ? bold_weight : regular_weight)));
        };
        std::vector<Entry*> family;
        for (Entry& entry : entries)
            if (entry.names.contains(name)) family.push_back(&entry);
        std::ranges::stable_sort(family, {}, misfit);
        for (Entry* entry : family) try {
                if (!entry->match.face) entry->match.face = opener.open(entry->data, entry->index);
                return entry->match;
            } catch (const Error&) {
                entry->names.clear(); // A broken font on the system is no fault of the game's.
            }
        return std::nullopt;
    }
};

FontCatalog::FontCatalog(const Log& log) : parts_(std::make_unique<Parts>(Fallback(log, std::nullopt))) {}

FontCatalog::~FontCatalog() = default;

void FontCatalog::add(std::string bytes) {
    const FontData data = font_data(std::move(bytes));
    for (unsigned index = 0; index < std::max(hb_face_count(data), 1U); ++index) {
        Entry entry = describe(data, index);
        entry.match.face = parts_->opener.open(data, index);
        parts_->added.push_back(std::move(entry));
    }
}

std::optional<FontCatalog::Match> FontCatalog::find(std::string_view name, bool bold, bool italic) {
    const std::string lower = lower_case(name);
    if (auto match = parts_->best(parts_->added, lower, bold, italic)) return match;
    std::optional<std::deque<Entry>>& installed = parts_->installed;
    if (!installed) {
        installed.emplace();
        std::vector<std::string> paths = find_font_files(system_font_search().folders);
        std::ranges::sort(paths);
        for (const std::string& path : paths) {
            const FontData mapped(hb_blob_create_from_file(path.c_str()));
            for (unsigned index = 0; index < hb_face_count(mapped); ++index)
                installed->push_back(describe(mapped, index));
        }
    }
    return parts_->best(*installed, lower, bold, italic);
}

const std::shared_ptr<Face>& FontCatalog::sans() {
    return parts_->fallback.sans();
}

const std::shared_ptr<Face>& FontCatalog::mono() {
    return parts_->fallback.mono();
}

std::optional<double> FontCatalog::advance(Face& face, char32_t character) {
    if (!face.has(character)) return std::nullopt;
    const auto [font, units_per_em] = face.shaping(16);
    hb_codepoint_t index = 0;
    hb_font_get_nominal_glyph(font, character, &index);
    return hb_font_get_glyph_h_advance(font, index) / units_per_em;
}

Face& FontCatalog::face_for(char32_t character, FaceList faces, std::string_view context) {
    return parts_->fallback.find_or_box(character, FontChoice(faces, context));
}

FontCatalog::Glyph FontCatalog::glyph(Face& face, char32_t character, float pixels_per_em) {
    const auto [font, units_per_em] = face.shaping(pixels_per_em);
    hb_codepoint_t index = 0;
    hb_font_get_nominal_glyph(font, character, &index);
    const double ems = hb_font_get_glyph_h_advance(font, index) / units_per_em;
    return {rasterize_glyph(face, index, pixels_per_em, 0), ems * pixels_per_em};
}

} // namespace molt
