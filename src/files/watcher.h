#pragma once

#include "core/hash.h"
#include "files/monitor.h"

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace molt {

struct WatchOptions {
    std::function<Monitor::Time()> clock = [] { return std::chrono::steady_clock::now(); };
    /// How many folders the system may be asked to watch, from a supply that all of the user's programs
    /// share. Files beyond that are polled, so 0 polls them all.
    std::size_t max_folders = 4096;
};

/// Turns what editors do on disk into the list of a game's files that were edited. Paths are normalised.
class Watcher {
public:
    /// Saves less than this far apart belong together.
    static constexpr std::chrono::milliseconds quiet_time{10};
    /// The longest that a finished save waits for others.
    static constexpr std::chrono::milliseconds max_batch_time{100};
    /// The longest that a file is held back because its writer hasn't closed it.
    static constexpr std::chrono::milliseconds max_open_time{1000};

    /// Gives a file's content, or "" if it can't be read.
    using Reader = std::function<std::string(const std::string& path)>;

    Watcher(const WatchOptions& options, Reader reader);

    /// Tells of a mount, which may cover any file. `folder` is empty for one that can't be edited.
    void add_source(const std::filesystem::path& folder);

    /// Call it before reading `path`, so that no save slips in between. Returns true the first time.
    bool track(const std::string& path);

    /// Tells what someone was given for a tracked path: "" if nothing. The first answer is what changes
    /// are measured from. If a later one differs, as a read in the middle of a save may, the file is
    /// reported even if it then goes back to what it was, since that reader needs to read it again.
    void note_answer(const std::string& path, std::string_view content);

    /// See `Files::changes`.
    [[nodiscard]] std::vector<std::string> changes();

private:
    using Time = Monitor::Time;
    using FileId = Monitor::FileId;

    struct Digest {
        std::size_t size = 0, hash = 0;

        static Digest of(std::string_view content);
        friend bool operator==(Digest, Digest) = default;
    };

    struct File {
        std::string path;
        std::optional<Digest> reported;
        bool readers_disagree = false;
    };

    /// A file with events that have not been looked into.
    struct Pending {
        Time since;
        bool open = false;

        /// Being written for so long that the others shouldn't wait for it.
        [[nodiscard]] bool lingers(Time now) const { return open && now - since >= max_batch_time; }
    };

    /// The files that are being saved together.
    struct Batch {
        Time first_event, last_event;
    };

    void follow(FileId file);
    void collect_events(Time now);
    void note_event(const Monitor::Event& event, Time now);
    [[nodiscard]] bool batch_is_growing(Time now) const;
    [[nodiscard]] std::vector<std::string> finish_batch(Time now);

    std::function<Time()> clock_;
    Reader reader_;
    std::unique_ptr<Monitor> notifier_; ///< May be null.
    std::unique_ptr<Monitor> poller_;   ///< Takes the files that `notifier_` can't.
    std::vector<std::filesystem::path> folders_;

    std::vector<File> files_; ///< By id.
    StringMap<FileId> ids_;
    std::map<FileId, Pending> pending_;
    std::optional<Batch> batch_;
};

} // namespace molt
