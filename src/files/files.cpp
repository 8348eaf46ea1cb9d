#include "files/files.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/history.h"
#include "files/similar_file.h"
#include "files/source.h"
#include "files/watcher.h"

#include <algorithm>
#include <sstream>

namespace molt {

namespace fs = std::filesystem;

Files::Files() : history_(std::make_unique<FileHistory>()) {}
Files::~Files() = default;

void Files::mount(const fs::path& folder_or_zip) {
    const std::string name = to_utf8(folder_or_zip);
    std::error_code error;
    const fs::file_status status = fs::status(folder_or_zip, error);
    if (status.type() == fs::file_type::not_found) fail("{}: no such folder or zip", name);
    if (error) fail("{}: can't be opened: {}", name, error.message());
    if (fs::is_other(status)) fail("{}: is not a folder or a zip", name);

    auto source = fs::is_directory(status) ? open_folder(folder_or_zip) : open_zip(folder_or_zip);
    const fs::path folder = source->editable_folder();
    if (!folder.empty() && !sources_.empty() && sources_.front()->editable_folder() == folder) return;
    sources_.insert(sources_.begin(), std::move(source));
    if (watcher_) watcher_->add_source(folder);
}

bool Files::exists(std::string_view path) const {
    const std::string normal = normalize_path(path);
    if (const FileHistory::Content* past = history_->shown(normal)) return past->has_value();
    if (watcher_ && watcher_->track(normal)) watcher_->note_answer(normal, read_or_empty(normal));
    const Source* source = holder(normal);
    const bool found = source && source->kind(normal) == Source::Kind::File;
    if (watcher_ && !found) note_answer(normal, std::nullopt);
    if (watcher_ && found && history_->lacks(normal)) remember(normal);
    return found;
}

std::string Files::read(std::string_view path) const {
    const std::string normal = normalize_path(path);
    if (const FileHistory::Content* past = history_->shown(normal)) {
        if (!*past) fail_missing(normal);
        return **past;
    }
    if (watcher_) watcher_->track(normal);
    try {
        const Source* source = holder(normal);
        if (!source) fail_missing(normal);
        std::string content = source->read(normal);
        if (watcher_) note_answer(normal, content);
        return content;
    } catch (const Error&) {
        if (watcher_) note_answer(normal, std::nullopt);
        throw;
    }
}

void Files::note_answer(const std::string& path, std::optional<std::string_view> content) const {
    watcher_->note_answer(path, content.value_or(""));
    history_->note(path, content);
}

void Files::remember(const std::string& path) const {
    history_->note(path, read_or_empty(path));
}

std::vector<std::string> Files::list(std::string_view folder) const {
    const std::string normal = normalize_path(folder);
    std::vector<std::string> names;
    // The history has a folder as a file that no path can name, with a zero after each name.
    const std::string listing = normal + "/";
    if (const FileHistory::Content* past = history_->shown(listing)) {
        std::istringstream stream(past->value_or(""));
        for (std::string name; std::getline(stream, name, '\0');) names.push_back(name);
        return names;
    }
    for (const auto& source : sources_) source->list(normal, names);
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    if (!watcher_) return names;
    std::string joined;
    for (const std::string& name : names) joined += name + '\0';
    history_->note(listing, joined);
    return names;
}

void Files::watch() {
    watch({});
}

void Files::watch(const WatchOptions& options) {
    if (watcher_) return;
    watcher_ =
        std::make_unique<Watcher>(options, [this](const std::string& path) { return read_or_empty(path); });
    for (const auto& source : sources_) watcher_->add_source(source->editable_folder());
}

std::vector<std::string> Files::changes() {
    return watcher_ ? watcher_->changes() : std::vector<std::string>();
}

const Source* Files::holder(const std::string& path) const {
    for (const auto& source : sources_) {
        const Source::Kind kind = source->kind(path);
        if (kind != Source::Kind::Missing && kind != Source::Kind::Folder) return source.get();
    }
    return nullptr;
}

std::string Files::read_or_empty(const std::string& path) const {
    try {
        const Source* source = holder(path);
        return source ? source->read(path) : std::string();
    } catch (const Error&) {
        return {};
    }
}

void Files::fail_missing(const std::string& path) const {
    if (path.empty()) fail("the path names no file, only the game folder itself");
    for (const auto& source : sources_)
        if (source->kind(path) == Source::Kind::Folder) fail("{}: is a folder, not a file", path);
    const std::string similar = similar_file(*this, path);
    if (similar.empty()) fail("{}: not found in the game folder", path);
    fail("{}: not found in the game folder, which has \"{}\"", path, similar);
}

} // namespace molt
