#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace molt {

/// Tells when files on disk may have changed. False alarms are fine: `Watcher` compares the content.
class Monitor {
public:
    using Time = std::chrono::steady_clock::time_point;
    using FileId = std::size_t;

    enum class Writer {
        Unknown, ///< The event says nothing about it.
        Active,  ///< The file has been written to and not yet closed.
        Done,
    };

    struct Event {
        FileId file = 0;
        Time time; ///< The event happened no later than this.
        Writer writer = Writer::Unknown;
    };

    virtual ~Monitor() = default;

    /// From now on reports `file` whenever what one of the absolute `places` leads to may have changed.
    /// They need not exist. Call it again before each look at the file. Returns false if it can't.
    virtual bool follow(FileId file, std::span<const std::filesystem::path> places) = 0;

    virtual void forget(FileId file) = 0;

    /// Appends what happened since the last call, in order. Never blocks, nor allocates when idle.
    virtual void poll(Time now, std::vector<Event>& events) = 0;
};

/// Is told of changes by the system, for up to `max_folders` folders. Null where there is no such service.
[[nodiscard]] std::unique_ptr<Monitor> make_inotify_monitor(std::size_t max_folders);

/// Compares sizes and times. It can follow any file, but can't tell that one is still being written.
[[nodiscard]] std::unique_ptr<Monitor> make_polling_monitor();

} // namespace molt
