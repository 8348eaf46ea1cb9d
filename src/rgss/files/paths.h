#pragma once

#include "rgss/files/disk_names.h"
#include "rgss/files/rtp.h"
#include "rgss/runtime.h"

#include <optional>

namespace molt {
class Source;
}

namespace molt::rgss {

/// Finds a game's files as RGSS on Windows does: in any letter case, with either slash, and in its archive,
/// its folder or an RTP.
class Paths final : public Part {
public:
    /// Which extensions a name may leave out. `Data` is as `Exact`, for a file that isn't watched.
    enum class Use { Exact, Image, Sound, Data };

    struct File {
        std::string path; ///< As `Part::file_saved` would be told it, if it is in the game's folder.
        std::string bytes;
    };

    /// Throws if the game's ini or archive is damaged.
    explicit Paths(Runtime& runtime);
    ~Paths() override;

    /// Throws a `Failure` of the kind `NoEntry` if there is none. With `--placeholders`, a missing image or
    /// sound gives nothing instead, and a warning.
    [[nodiscard]] std::optional<File> read(std::string_view name, Use use);
    /// The same, but quietly gives nothing if there is none.
    [[nodiscard]] std::optional<File> find(std::string_view name, Use use);
    /// The names of the files in a folder, from all those places.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder);

    /// Replaces a file in one step, whatever happens meanwhile. Throws a `Failure` if its folder is missing.
    void write(std::string_view name, std::string_view bytes);

    /// The game's, as it was at the start.
    [[nodiscard]] const Ini& ini() const { return ini_; }
    [[nodiscard]] DiskNames& disk() { return disk_; }

private:
    void index_archive(const std::string& folder);
    [[nodiscard]] File read_from_disk(const std::filesystem::path& file, Use use) const;

    Runtime& runtime_;
    Ini ini_;
    Rtps rtps_;
    DiskNames disk_;
    std::vector<std::filesystem::path> folders_; ///< The game's, then the RTPs'.
    std::unique_ptr<Source> archive_;
    StringMap<std::string> archived_; ///< The archive's paths, by their folded form.
};

} // namespace molt::rgss
