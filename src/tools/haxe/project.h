#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace molt::tools::haxe {

/// What an .hxml file asks for.
struct Project {
    /// For the compiler, in the file's folder: with Molt's library and macros, and with no output.
    std::vector<std::string> arguments;
    /// Absolute. The files are .hxml files and resources.
    std::vector<std::filesystem::path> class_paths, files;
};

/// Fills in `project`, as far as it gets. Throws for a line that a game can't have.
void read_project(const std::filesystem::path& hxml, Project& project);

/// The .hxml that a folder is run by: game.hxml, or else its only one. Throws if that leaves several.
[[nodiscard]] std::optional<std::filesystem::path> find_hxml(const std::filesystem::path& folder);

} // namespace molt::tools::haxe
