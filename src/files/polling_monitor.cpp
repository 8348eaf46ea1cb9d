#include "files/monitor.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace molt {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using WallTime = std::chrono::system_clock::time_point;

/// Keeps an idle frame cheap however many files a game has; each takes its turn.
constexpr std::size_t files_per_poll = 64;
/// After a change every file is looked at for this long, to find those that were saved with it.
constexpr auto alert_time = 50ms;

/// All zero for a missing file.
struct Stamp {
    std::uint64_t identity = 0;
    std::uint64_t size = 0;
    WallTime changed;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

Stamp stamp_of(const fs::path& place) {
#ifdef _WIN32
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(place, error);
    if (error) return {};
    return {0, fs::file_size(place, error), std::chrono::clock_cast<std::chrono::system_clock>(written)};
#else
    // Unlike the standard library's calls, this tells a replaced file from one of equal size and date.
    struct stat status{};
    if (stat(place.c_str(), &status) != 0) return {};
#ifdef __APPLE__
    const timespec time = status.st_ctimespec;
#else
    const timespec time = status.st_ctim;
#endif
    const auto changed = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
            WallTime(std::chrono::duration_cast<WallTime::duration>(changed))};
#endif
}

/// File times move in ticks, of 2 s on FAT, and a second save in the same tick can leave the stamp as
/// it was. This is how long that may go on, if the tick of `stamp` is not over yet.
std::optional<std::chrono::milliseconds> time_in_doubt(const Stamp& stamp) {
    const bool whole_seconds = stamp.changed == std::chrono::floor<std::chrono::seconds>(stamp.changed);
    const std::chrono::milliseconds tick = whole_seconds ? 2000ms : 20ms;
    if (std::chrono::abs(std::chrono::system_clock::now() - stamp.changed) >= tick) return std::nullopt;
    return tick;
}

class PollingMonitor final : public Monitor {
public:
    bool follow(FileId file, std::span<const fs::path> places) override {
        Followed& followed = files_[file] = {};
        for (const fs::path& path : places) {
            followed.places.push_back({path, stamp_of(path)});
            followed.doubt = std::max(followed.doubt, time_in_doubt(followed.places.back().stamp));
        }
        return true;
    }

    void forget(FileId file) override { files_.erase(file); }

    void poll(Time now, std::vector<Event>& events) override {
        auto next = files_.lower_bound(next_file_);
        for (std::size_t seen = 0; seen < files_.size(); ++seen) {
            if (seen >= files_per_poll && now >= alert_until_) break;
            if (next == files_.end()) next = files_.begin();
            auto& [file, followed] = *next++;
            next_file_ = file + 1;
            if (!followed.needs_a_look(now)) continue;
            events.push_back({file, now, Writer::Done});
            alert_until_ = now + alert_time;
        }
    }

private:
    struct Place {
        fs::path path;
        Stamp stamp;
    };

    struct Followed {
        std::vector<Place> places;
        std::optional<std::chrono::milliseconds> doubt;
        std::optional<Time> doubted_since;

        bool needs_a_look(Time now) {
            bool changed = false;
            for (Place& place : places) {
                const Stamp stamp = stamp_of(place.path);
                changed |= stamp != place.stamp;
                place.stamp = stamp;
            }
            if (!doubt) return changed;
            if (!doubted_since) doubted_since = now;
            if (!changed && now - *doubted_since < *doubt) return false;
            doubt.reset();
            return true;
        }
    };

    std::map<FileId, Followed> files_;
    FileId next_file_ = 0;
    Time alert_until_ = Time::min();
};

} // namespace

std::unique_ptr<Monitor> make_polling_monitor() {
    return std::make_unique<PollingMonitor>();
}

} // namespace molt
