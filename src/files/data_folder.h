#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace molt {

/// The one place where a game may write: `molt/<id>` in the user's data folder, which is
/// `$XDG_DATA_HOME` or ~/.local/share, ~/Library/Application Support on macOS and `%APPDATA%` on Windows.
/// Nothing is made on disk until something is to be written.
class DataFolder {
public:
    /// Any `id` will do: it is reduced to one folder name that is legal on every platform.
    explicit DataFolder(std::string_view id);
    /// One that stands in for it.
    [[nodiscard]] static DataFolder at(std::filesystem::path root);

    /// Where to write the game's `path`, with the folders above it made. Throws if it leads outside.
    [[nodiscard]] std::filesystem::path path_for_writing(std::string_view path) const;

    /// Where the game's `path` is, if it is a regular file. Throws if it leads outside.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view path) const;

    /// Whether something other than a regular file is at `path`, such as a link that leads nowhere.
    [[nodiscard]] bool blocked(std::string_view path) const;

    /// Empty if the user has no home folder, in which case nothing is found and nothing can be written.
    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

private:
    std::filesystem::path root_;
};

} // namespace molt
