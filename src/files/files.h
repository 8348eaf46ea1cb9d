#pragma once

#include "files/path.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace molt {

class FileHistory;
class Source;
class Watcher;
struct WatchOptions;

/// A game's read-only files: folders and zips laid over each other, the latest mounted on top.
/// Every function takes a path in any spelling, and throws if it leads out of the game.
/// For one thread at a time, even through `const`.
class Files {
public:
    Files();
    ~Files();

    /// Adds a folder or a zip, told apart by content. A zip with everything inside one top folder
    /// has that folder as its root.
    void mount(const std::filesystem::path& folder_or_zip);

    /// Whether there is a file at `path`. A folder doesn't count.
    [[nodiscard]] bool exists(std::string_view path) const;

    /// A whole file, of up to `max_file_size` bytes. The error for a missing one names the file that
    /// was probably meant.
    [[nodiscard]] std::string read(std::string_view path) const;

    /// The names in a folder, sorted. Those of folders end in `/`. A missing folder has none.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const;

    /// Starts watching the mounted folders. From here on `read` remembers what each file held.
    void watch();
    void watch(const WatchOptions& options);

    /// The files that were asked for since `watch`, found or not, and now hold something else. Sorted
    /// and normalised. Files saved together come together; an empty or missing file is not a change.
    /// Never blocks, and costs next to nothing when nothing happened.
    [[nodiscard]] std::vector<std::string> changes();

    /// Holds what has been read since `watch`. While it shows the past, so do `exists` and `read`.
    [[nodiscard]] FileHistory& history() const { return *history_; }
    /// Notes a file there, whether or not anything reads it.
    void remember(const std::string& path) const;

private:
    /// The topmost source with something other than a folder at `path`, if any.
    [[nodiscard]] const Source* holder(const std::string& path) const;
    [[nodiscard]] std::string read_or_empty(const std::string& path) const;
    void note_answer(const std::string& path, std::optional<std::string_view> content) const;
    [[noreturn]] void fail_missing(const std::string& path) const;

    std::vector<std::unique_ptr<Source>> sources_; ///< Topmost first.
    std::unique_ptr<Watcher> watcher_;
    std::unique_ptr<FileHistory> history_;
};

} // namespace molt
