#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace molt {

/// The one spelling of a game's path: relative, with `/`, and with no `.` or `..`. The root is "".
/// Backslashes count as separators. Throws if the path is absolute or leads out of the game.
[[nodiscard]] std::string normalize_path(std::string_view path);

/// A game's read-only files: folders and zips laid over each other, the latest mounted on top.
/// Every function takes a path in any spelling, and throws if it leads out of the game.
class Files {
public:
    Files();
    ~Files();

    /// Adds a folder or a zip, told apart by content.
    void mount(const std::filesystem::path& folder_or_zip);

    /// Whether there is a file at `path`. A folder doesn't count.
    [[nodiscard]] bool exists(std::string_view path) const;

    /// A whole file. The error for a missing one names the file that was probably meant.
    [[nodiscard]] std::string read(std::string_view path) const;

    /// The names in a folder, sorted. Those of folders end in `/`.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const;

    /// Starts watching the mounted folders. From here on `read` remembers what each file held.
    void watch();

    /// The files that were asked for since `watch`, found or not, and now hold something else. Sorted
    /// and normalised. Files saved together come together; an empty or missing file is not a change.
    /// Never blocks, and costs next to nothing when nothing happened.
    [[nodiscard]] std::vector<std::string> changes();
};

} // namespace molt
