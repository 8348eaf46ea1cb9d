#include "draw/text/system_fonts.h"

#include "core/error.h"

#include <hb-ot.h>

namespace molt {
namespace {

constexpr std::size_t most_answers = 1 << 16;

Flavor han_flavor(std::string_view locale) {
    if (locale.starts_with("ja")) return Flavor::Japanese;
    if (locale.starts_with("ko")) return Flavor::Korean;
    for (const char* traditional : {"TW", "HK", "MO", "Hant"})
        if (locale.starts_with("zh") && locale.find(traditional) != std::string_view::npos)
            return Flavor::TraditionalChinese;
    // Japanese and Korean usually show themselves by kana and hangul, so what is left is likely Chinese.
    return Flavor::SimplifiedChinese;
}

/// Mapped, so that only the pages in use are read from a font of 20 MB.
FontData map_file(const std::string& path) {
    return FontData(hb_blob_create_from_file(path.c_str()));
}

hb::unique_ptr<hb_set_t> read_characters(const std::string& path) {
    hb::unique_ptr<hb_set_t> characters(hb_set_create());
    const hb::unique_ptr<hb_face_t> face(hb_face_create(map_file(path), 0));
    // FreeType doesn't paint version 1 of COLR, so such glyphs would be blank.
    if (!hb_ot_color_has_paint(face.get()) || hb_ot_color_has_layers(face.get()))
        hb_face_collect_unicodes(face.get(), characters.get());
    return characters;
}

/// How a region's family name ends in a collection such as Noto Sans CJK.
std::string_view family_suffix(Flavor flavor) {
    switch (flavor) {
    case Flavor::Japanese: return " JP";
    case Flavor::Korean: return " KR";
    case Flavor::SimplifiedChinese: return " SC";
    case Flavor::TraditionalChinese: return " TC";
    default: return "";
    }
}

unsigned index_in_collection(const FontData& data, Flavor flavor) {
    const unsigned count = hb_face_count(data);
    for (unsigned index = 0; index < count; ++index) {
        const hb::unique_ptr<hb_face_t> face(hb_face_create(data, index));
        std::array<char, 128> family{};
        auto length = static_cast<unsigned>(family.size());
        hb_ot_name_get_utf8(face.get(), HB_OT_NAME_ID_FONT_FAMILY, HB_LANGUAGE_INVALID, &length,
                            family.data());
        if (std::string_view(family.data()).ends_with(family_suffix(flavor))) return index;
    }
    return 0;
}

} // namespace

SystemFonts::SystemFonts(FaceOpener& opener, const FontSearch& search)
    : opener_(opener), local_han_(han_flavor(search.locale)), paths_(find_font_files(search.folders)),
      files_(paths_.size()) {}

Face* SystemFonts::find(char32_t character, Flavor flavor) {
    const auto question =
        static_cast<std::uint32_t>(character * flavor_count + static_cast<std::size_t>(flavor));
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    if (answers_.size() == most_answers) answers_.clear();
    return answers_[question] = search(character, flavor);
}

Face* SystemFonts::search(char32_t character, Flavor flavor) {
    std::vector<std::size_t>& ranking = rankings_[static_cast<std::size_t>(flavor)];
    if (ranking.empty()) ranking = rank_font_files(paths_, flavor);
    for (const std::size_t index : ranking) {
        File& file = files_[index];
        if (!file.characters) file.characters = read_characters(paths_[index]);
        if (!hb_set_has(file.characters.get(), character)) continue;
        Face* const face = open(file, paths_[index], flavor);
        if (face && face->has(character)) return face;
    }
    return nullptr;
}

Face* SystemFonts::open(File& file, const std::string& path, Flavor flavor) {
    std::optional<unsigned>& index = file.face_for_flavor[static_cast<std::size_t>(flavor)];
    if (!index) {
        const FontData data = map_file(path);
        index = index_in_collection(data, flavor);
        try {
            if (!file.faces[*index]) file.faces[*index] = opener_.open(data, *index);
        } catch (const Error&) {
            return nullptr; // A broken font on the system is no fault of the game's.
        }
    }
    return file.faces[*index].get();
}

} // namespace molt
