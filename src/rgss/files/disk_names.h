#pragma once

#include "core/hash.h"

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace molt::rgss {

/// The names in a path with either slash, without the empty ones and ".". As on Windows, ".." takes away the
/// name before it, whether or not there is such a folder.
[[nodiscard]] std::vector<std::string> split_path(std::string_view path);

/// Finds names on a disk that minds their spelling, as Windows would on one that doesn't. A relative path
/// starts from the working directory.
class DiskNames {
public:
    enum class Want { File, Folder, Anything };

    /// What `names` lead to from `start`. A name that is spelt exactly beats one that only `folded` equates.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& start,
                                                            std::span<const std::string> names, Want want);
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::filesystem::path& start,
                                                            std::string_view path, Want want) {
        return find(start, split_path(path), want);
    }

    /// The disk's spelling of as much of `path` as exists, and the rest as it is given.
    [[nodiscard]] std::string spelling(std::string_view path);

    /// As they are on disk, in the order that Windows lists them.
    [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder);

private:
    struct Listing {
        std::optional<std::filesystem::file_time_type> changed;
        StringMap<std::vector<std::string>> spellings; ///< By their folded form.
    };

    const Listing& listing(const std::filesystem::path& folder);

    StringMap<Listing> listings_;
};

} // namespace molt::rgss
