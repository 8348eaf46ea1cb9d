#pragma once

#include "core/hash.h"
#include "files/data_folder.h"
#include "runtime/journal/entry.h"

#include <set>

namespace molt {

class Journal;

/// The game's data folder, as its present run has it. A run that is repeated finds each file as the first run
/// did, and changes only copies, in a temporary folder. All reading and writing there must start here.
class Storage {
public:
    explicit Storage(Journal& journal) : journal_(journal) {}
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    void set_id(std::string_view id) { real_ = DataFolder(id); }

    /// Starts a run that finds the files as they are now.
    void start_afresh();
    /// Starts a run that finds them as the last did.
    void start_again();
    /// Has every run find a file so.
    void give(const Entry::DataFile& file) { originals_.try_emplace(file.path, file.content); }

    /// While this is set, nothing real is changed. After that, a file that the game writes to takes the place
    /// of the real one.
    bool sealed = false;
    /// Makes it sealed for good, and empty but for what is given.
    void isolate() { isolated_ = true; }

    /// What an isolated run has in its folder now.
    [[nodiscard]] std::vector<Entry::DataFile> isolated_files() const;

    /// As `DataFolder` has them. With `replacing`, the caller will not look at what the file held.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view path);
    [[nodiscard]] std::filesystem::path path_for_writing(std::string_view path, bool replacing = false);
    [[nodiscard]] bool blocked(std::string_view path) const { return !isolated_ && real_.blocked(path); }

private:
    [[nodiscard]] bool is_sealed() const { return sealed || isolated_; }
    /// `path` is normalised.
    void touch(const std::string& path, bool replacing);
    void make_copy(const std::string& path, const Entry::Bytes& content);
    [[nodiscard]] Entry::Bytes read_real(const std::string& path) const;
    void remove_copies();

    Journal& journal_;
    DataFolder real_{""};
    std::optional<DataFolder> copies_;
    StringMap<Entry::Bytes> originals_;
    std::set<std::string> touched_, copied_; ///< In this run.
    bool isolated_ = false;
};

} // namespace molt
