#include "files/monitor.h"

#ifdef __linux__

#include "core/hash.h"
#include "files/path.h"

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <set>
#include <utility>

namespace molt {
namespace {

namespace fs = std::filesystem;

/// Events after which a name leads somewhere else.
constexpr std::uint32_t name_events = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO;
/// Not asked of the folders further up, where other programs write all the time.
constexpr std::uint32_t content_events = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB;

/// Enough for the kernel's default queue, and a bound on a frame's work when events never stop.
constexpr int max_reads_per_poll = 64;

std::chrono::nanoseconds to_duration(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Monitor::Writer writer_after(std::uint32_t mask) {
    if (mask & IN_ATTRIB) return Monitor::Writer::Unknown;
    return mask & IN_MODIFY ? Monitor::Writer::Active : Monitor::Writer::Done;
}

/// Watches every name that is looked up on the way to a file, from `/` down and through links. One rule
/// then covers saves by rename, folders that come, go or are swapped, and links pointed elsewhere.
class InotifyMonitor final : public Monitor {
public:
    InotifyMonitor(int descriptor, std::size_t max_folders)
        : descriptor_(descriptor), max_folders_(max_folders) {}
    InotifyMonitor(const InotifyMonitor&) = delete;
    InotifyMonitor& operator=(const InotifyMonitor&) = delete;
    ~InotifyMonitor() override { close(descriptor_); }

    bool follow(FileId file, std::span<const fs::path> places) override {
        routes_[file].places.assign(places.begin(), places.end());
        if (trace(file)) return true;
        forget(file);
        return false;
    }

    void forget(FileId file) override {
        if (const auto route = routes_.extract(file)) release(file, route.mapped().steps);
    }

    void poll(Time now, std::vector<Event>& events) override {
        const std::size_t first_new = events.size();
        std::set<FileId> rerouted;
        for (int reads = 0; reads < max_reads_per_poll; ++reads) {
            const ssize_t size = ::read(descriptor_, buffer_.data(), buffer_.size());
            if (size <= 0) break;
            for (const char* at = buffer_.data(); at < buffer_.data() + size;) {
                inotify_event event{};
                std::memcpy(&event, at, sizeof event);
                at += sizeof event;
                translate(event, event.len > 0 ? at : "", now, events, rerouted);
                at += event.len;
            }
        }
        // At once, to see the writes in a new folder. A failure shows again in the next `follow`.
        for (const FileId file : rerouted) trace(file);
        backdate(std::span(events).subspan(first_new), now);
        last_poll_ = now;
    }

private:
    struct Step {
        int watch;
        std::string name;

        friend bool operator==(const Step&, const Step&) = default;
    };
    struct Route {
        std::vector<fs::path> places;
        std::vector<Step> steps;
    };
    /// The files whose routes pass through each name in one folder.
    using Folder = StringMap<std::set<FileId>>;

    /// Each folder is watched before the name in it is looked up, so no change falls between the two.
    bool trace(FileId file) {
        Route& route = routes_.at(file);
        std::vector<Step> stale = std::exchange(route.steps, {});
        bool complete = true;
        const auto watch_name = [&](const fs::path& folder, const fs::path& name, bool last) {
            const std::uint32_t wanted = last ? name_events | content_events : name_events;
            const int watch = inotify_add_watch(descriptor_, folder.c_str(),
                                                wanted | IN_MASK_ADD | IN_ONLYDIR | IN_EXCL_UNLINK);
            if (watch < 0) {
                // A missing folder's parent will tell of its arrival. One further up that may be
                // entered but not read, as /home often is, is not worth polling for.
                complete &= errno == ENOENT || errno == ENOTDIR || (errno == EACCES && !last);
                return;
            }
            folders_[watch][name.native()].insert(file);
            route.steps.push_back({watch, name.native()});
            std::erase(stale, route.steps.back());
        };
        for (const fs::path& place : route.places) resolve_links(place, watch_name);
        release(file, stale);
        return complete && folders_.size() <= max_folders_;
    }

    void release(FileId file, const std::vector<Step>& steps) {
        for (const Step& step : steps) {
            const auto folder = folders_.find(step.watch);
            if (folder == folders_.end()) continue;
            std::set<FileId>& files = folder->second[step.name];
            files.erase(file);
            if (files.empty()) folder->second.erase(step.name);
            if (!folder->second.empty()) continue;
            inotify_rm_watch(descriptor_, step.watch);
            folders_.erase(folder);
        }
    }

    void translate(const inotify_event& event, std::string_view name, Time now, std::vector<Event>& events,
                   std::set<FileId>& rerouted) {
        const auto report = [&](FileId file) {
            events.push_back({file, now, writer_after(event.mask)});
            if ((event.mask & content_events) == 0) rerouted.insert(file);
        };
        if (event.mask & IN_Q_OVERFLOW) {
            for (const auto& [file, route] : routes_) report(file);
            return;
        }
        const auto folder = folders_.find(event.wd);
        if (folder == folders_.end()) return;
        if (event.mask & IN_IGNORED) { // The folder was deleted or unmounted.
            for (const auto& [entry, files] : folder->second)
                for (const FileId file : files) report(file);
            folders_.erase(folder);
        } else if (const auto files = folder->second.find(name); files != folder->second.end()) {
            for (const FileId file : files->second) report(file);
        }
    }

    /// Events carry no time. Dating them by the poll that finds them would cost every save one more
    /// frame of waiting, so the files' own change times are used where they fall since the last poll.
    void backdate(std::span<Event> events, Time now) const {
        std::unordered_map<FileId, Time> times;
        for (Event& event : events) {
            const auto [known, is_new] = times.try_emplace(event.file, now);
            if (is_new) {
                const Time changed = now - time_since_change(routes_.at(event.file).places);
                if (changed >= last_poll_) known->second = changed;
            }
            event.time = known->second;
        }
    }

    /// A lower bound, and zero if none of the places exists.
    static std::chrono::nanoseconds time_since_change(const std::vector<fs::path>& places) {
        std::chrono::nanoseconds newest{};
        for (const fs::path& place : places)
            if (struct stat status{}; stat(place.c_str(), &status) == 0)
                newest = std::max(newest, to_duration(status.st_ctim));
        // Files are stamped by the coarse clock, which is up to a tick behind.
        timespec tick{}, wall{};
        clock_getres(CLOCK_REALTIME_COARSE, &tick);
        clock_gettime(CLOCK_REALTIME, &wall);
        const std::chrono::nanoseconds age = to_duration(wall) - to_duration(tick) - newest;
        return newest.count() > 0 && age.count() > 0 ? age : std::chrono::nanoseconds();
    }

    int descriptor_;
    std::size_t max_folders_;
    std::unordered_map<FileId, Route> routes_;
    std::unordered_map<int, Folder> folders_; ///< By watch descriptor.
    Time last_poll_ = Time::max();
    std::array<char, 16384> buffer_{};
};

} // namespace

std::unique_ptr<Monitor> make_inotify_monitor(std::size_t max_folders) {
    const int descriptor = max_folders > 0 ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    return descriptor < 0 ? nullptr : std::make_unique<InotifyMonitor>(descriptor, max_folders);
}

} // namespace molt

#else

std::unique_ptr<molt::Monitor> molt::make_inotify_monitor(std::size_t) {
    return nullptr;
}

#endif
