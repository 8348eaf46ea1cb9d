#include "tools/haxe/sources.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"

#include <utility>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;

/// Of packages in packages. It also ends a circle of links.
constexpr int deepest = 16;

std::string read_or_empty(const fs::path& path) try { return read_file(path); } catch (const Error&) {
    return {};
}

auto stamp_of(const fs::path& path) {
    std::error_code ignored;
    return std::pair(fs::last_write_time(path, ignored), fs::file_size(path, ignored));
}

void add_modules(const fs::path& folder, int depth, Sources::Paths& found) {
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = to_utf8(entry->path().filename());
        if (name.starts_with('.')) continue;
        if (name.ends_with(".hx"))
            found.insert(entry->path());
        else if (depth > 0 && entry->is_directory(ignored))
            add_modules(entry->path(), depth - 1, found);
    }
}

} // namespace

Sources::Sources()
    : watcher_({}, [this](const std::string& path) { return read_or_empty(root_ / to_path(path)); }) {}

Sources::Paths Sources::scan(const Project& project) {
    Paths found(project.files.begin(), project.files.end()), differing;
    if (found.empty()) return {};
    if (root_.empty()) watcher_.add_source(root_ = found.begin()->root_path());
    // Haxe also looks in the folder that it runs in.
    add_modules(project.files[0].parent_path(), project.class_paths.empty() ? deepest : 0, found);
    for (const fs::path& folder : project.class_paths) add_modules(folder, deepest, found);

    std::erase_if(stamps_, [&](const auto& known) {
        return !found.contains(known.first) && differing.insert(known.first).second;
    });
    for (const fs::path& path : found) {
        if (stamps_.contains(path)) continue;
        stamps_[path] = stamp_of(path);
        differing.insert(path);
        if (const std::string name = to_utf8(path.relative_path()); watcher_.track(name))
            watcher_.note_answer(name, read_or_empty(path));
    }
    return differing;
}

Sources::Paths Sources::saved() {
    Paths paths;
    for (const std::string& name : watcher_.changes()) paths.insert(root_ / to_path(name));
    return paths;
}

Sources::Paths Sources::touched() {
    Paths paths;
    for (auto& [path, stamp] : stamps_)
        if (const Stamp now = stamp_of(path); std::exchange(stamp, now) != now) paths.insert(path);
    return paths;
}

} // namespace molt::tools::haxe
