#pragma once

#include "runtime/settings.h"

#include <filesystem>
#include <memory>

namespace molt {
class Engine;
}

namespace molt::tools {

namespace haxe {
class Build;
}

/// Beside a packed game's program.
inline constexpr std::string_view packed_zip_name = "game.zip";
/// In that zip. It keeps what would otherwise follow from the name of the game's folder or script.
inline constexpr std::string_view manifest_path = ".molt/pack.json";

/// Where a game's files are, and how to start it.
struct GameLocation {
    std::filesystem::path files; ///< A folder or a zip.
    std::string main = "main.lua";
    std::string name;                  ///< Its `id`, unless it sets one.
    HostKind host = HostKind::Window;  ///< What a packed game's setting was when it was packed.
    std::shared_ptr<haxe::Build> haxe; ///< What makes `main`, for a game in Haxe.

    /// Call it before making the game.
    void prepare(Engine& engine) const;
};

/// The canonical form of a path from the command line. Throws if nothing is there.
[[nodiscard]] std::filesystem::path locate(const std::string& given);

/// A folder with a main.lua never is one.
[[nodiscard]] bool is_rpg_maker_game(const std::filesystem::path& path);

/// The game that a folder, a zip, a .lua file or an .hxml file is. Throws if it is none, or was packed in a
/// later format.
[[nodiscard]] GameLocation locate_game(const std::string& given);

[[nodiscard]] std::string manifest_of(const GameLocation& game);

} // namespace molt::tools
