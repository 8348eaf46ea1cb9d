#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace molt {

/// In bytes, for a game's path.
inline constexpr std::size_t max_path_length = 4096;

/// The one spelling of a game's path: relative, with `/`, and with no `.` or `..`. The root is "".
/// Backslashes count as separators. Throws if the path is absolute or leads out of the game.
[[nodiscard]] std::string normalize_path(std::string_view path);

/// Whether `path` is `folder` or lies under it, going by their names alone.
[[nodiscard]] bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Told of a name just before it is looked up in `folder`. `last` is set if no other name is waiting.
using LookupVisitor =
    std::function<void(const std::filesystem::path& folder, const std::filesystem::path& name, bool last)>;

/// Where an absolute path leads, with no symbolic link left in it, or an empty path if the links form
/// a loop. Unlike `weakly_canonical`, it follows a link to something that doesn't exist yet.
std::filesystem::path resolve_links(const std::filesystem::path& path, const LookupVisitor& visit = {});

/// Where the normalised `path` leads under the absolute `root`, whether or not anything is there.
/// Throws if a link takes it outside; the message calls the root `root_name`.
[[nodiscard]] std::filesystem::path confine(const std::filesystem::path& root, std::string_view path,
                                            std::string_view root_name);

} // namespace molt
