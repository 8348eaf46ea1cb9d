#include "files/watcher.h"

#include "core/utf8.h"

#include <algorithm>

namespace molt {

Watcher::Digest Watcher::Digest::of(std::string_view content) {
    return {content.size(), std::hash<std::string_view>{}(content)};
}

Watcher::Watcher(const WatchOptions& options, Reader reader)
    : clock_(options.clock), reader_(std::move(reader)), notifier_(make_inotify_monitor(options.max_folders)),
      poller_(make_polling_monitor()) {}

void Watcher::add_source(const std::filesystem::path& folder) {
    if (!folder.empty()) folders_.push_back(folder);
    const Time now = clock_();
    for (FileId file = 0; file < files_.size(); ++file) note_event({file, now}, now);
}

bool Watcher::track(const std::string& path) {
    const auto [entry, is_new] = ids_.try_emplace(path, files_.size());
    if (!is_new) return false;
    files_.push_back({path});
    follow(entry->second);
    return true;
}

void Watcher::note_answer(const std::string& path, std::string_view content) {
    File& file = files_[ids_.at(path)];
    const Digest digest = Digest::of(content);
    if (!file.reported) file.reported = digest;
    file.readers_disagree |= digest != file.reported;
}

std::vector<std::string> Watcher::changes() {
    const Time now = clock_();
    collect_events(now);
    if (pending_.empty() || batch_is_growing(now)) return {};
    return finish_batch(now);
}

void Watcher::follow(FileId file) {
    std::vector<std::filesystem::path> places;
    places.reserve(folders_.size());
    for (const std::filesystem::path& folder : folders_)
        places.push_back(folder / to_path(files_[file].path));
    if (notifier_ && notifier_->follow(file, places))
        poller_->forget(file);
    else
        poller_->follow(file, places);
}

void Watcher::collect_events(Time now) {
    std::vector<Monitor::Event> events;
    if (notifier_) notifier_->poll(now, events);
    poller_->poll(now, events);
    for (const Monitor::Event& event : events) note_event(event, now);
}

void Watcher::note_event(const Monitor::Event& event, Time now) {
    Pending& pending = pending_.try_emplace(event.file, Pending{now}).first->second;
    if (event.writer != Monitor::Writer::Unknown) pending.open = event.writer == Monitor::Writer::Active;
    if (pending.lingers(now)) return;
    if (!batch_) batch_ = Batch{now, event.time};
    batch_->last_event = std::max(batch_->last_event, event.time);
}

bool Watcher::batch_is_growing(Time now) const {
    if (!batch_ || now - batch_->first_event >= max_batch_time) return false;
    return now - batch_->last_event < quiet_time ||
           std::ranges::any_of(
               pending_, [&](const auto& entry) { return entry.second.open && !entry.second.lingers(now); });
}

std::vector<std::string> Watcher::finish_batch(Time now) {
    struct Look {
        FileId file;
        Time since;
        Digest digest;
    };
    std::vector<Look> looks;
    for (const auto& [file, pending] : pending_) {
        if (pending.open && now - pending.since < max_open_time) continue;
        follow(file);
        looks.push_back({file, pending.since, Digest::of(reader_(files_[file].path))});
    }
    batch_.reset();
    if (looks.empty()) return {};
    for (const Look& look : looks) pending_.erase(look.file);

    // A save that began while the files were being read may have been caught half done.
    collect_events(now);
    std::vector<std::string> changed;
    for (const Look& look : looks) {
        const auto again = pending_.find(look.file);
        if (again != pending_.end() && now - look.since < max_open_time) {
            again->second.since = look.since;
            continue;
        }
        File& file = files_[look.file];
        if (look.digest.size == 0 || (look.digest == file.reported && !file.readers_disagree)) continue;
        file.reported = look.digest;
        file.readers_disagree = false;
        changed.push_back(file.path);
    }
    std::ranges::sort(changed);
    return changed;
}

} // namespace molt
