#pragma once

#include "files/source.h"

#include <optional>

namespace molt {

struct RpgMakerGame {
    std::filesystem::path folder;
    std::string name =
        "Game"; ///< What its ini and archive are called, less their extensions. Either may be absent.
};

/// The RPG Maker XP, VX or VX Ace game that `path` is the folder of, or the ini, archive, project or .exe of.
[[nodiscard]] std::optional<RpgMakerGame> find_rpg_maker_game(const std::filesystem::path& path);

/// An .rgssad, .rgss2a or .rgss3a file, of which only the index is read now. Throws if that is damaged.
[[nodiscard]] std::unique_ptr<Source> open_rgss_archive(const std::filesystem::path& file);

} // namespace molt
