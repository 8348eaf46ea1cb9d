#pragma once

#include "draw/text/face.h"
#include "draw/text/font_files.h"

#include <array>
#include <map>
#include <optional>
#include <unordered_map>

namespace molt {

/// Finds an installed font for a character, reading no more files than it must. The answer depends
/// only on the question and on what is installed, never on what was asked before.
class SystemFonts {
public:
    /// Lists the folders, but opens no font.
    SystemFonts(FaceOpener& opener, const FontSearch& search);

    /// Null if no font has the character. The face lives as long as this object.
    [[nodiscard]] Face* find(char32_t character, Flavor flavor);

    /// The forms of Han characters that the user expects.
    [[nodiscard]] Flavor local_han() const { return local_han_; }

private:
    struct File {
        hb::unique_ptr<hb_set_t> characters; ///< Null until the file is read.
        std::map<unsigned, std::shared_ptr<Face>> faces;
        std::array<std::optional<unsigned>, flavor_count> face_for_flavor;
    };

    Face* search(char32_t character, Flavor flavor);
    Face* open(File& file, const std::string& path, Flavor flavor);

    FaceOpener& opener_;
    Flavor local_han_;
    std::vector<std::string> paths_;
    std::vector<File> files_; ///< One for each path.
    std::array<std::vector<std::size_t>, flavor_count> rankings_;
    std::unordered_map<std::uint32_t, Face*> answers_;
};

} // namespace molt
