// In a browser only the page writes a game's files, between frames, and it numbers its edits.

#include "core/page_import.h"
#include "files/watcher.h"

/// The number of the latest edit, or 0 before the first.
MOLT_PAGE_IMPORT(latest_edit) unsigned page_latest_edit();
/// The same for the edits that wrote or removed the file at an absolute path.
MOLT_PAGE_IMPORT(latest_edit_of) unsigned page_latest_edit_of(const char* path, std::size_t size);

namespace molt {
namespace {

class PageMonitor final : public Monitor {
public:
    bool follow(FileId file, std::span<const std::filesystem::path> places) override {
        files_[file].assign(places.begin(), places.end());
        return true;
    }

    void forget(FileId file) override { files_.erase(file); }

    void poll(Time now, std::vector<Event>& events) override {
        const unsigned latest = page_latest_edit();
        if (latest == seen_) return;
        for (const auto& [file, places] : files_)
            for (const std::string& place : places)
                // An edit comes whole, so it is dated far enough back that nothing waits for the rest of it.
                if (page_latest_edit_of(place.data(), place.size()) > seen_)
                    events.push_back({file, now - Watcher::quiet_time, Writer::Done});
        seen_ = latest;
    }

private:
    std::map<FileId, std::vector<std::string>> files_;
    unsigned seen_ = 0;
};

} // namespace

std::unique_ptr<Monitor> make_polling_monitor() {
    return std::make_unique<PageMonitor>();
}

} // namespace molt
