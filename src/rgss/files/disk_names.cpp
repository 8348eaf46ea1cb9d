#include "rgss/files/disk_names.h"

#include "core/utf8.h"
#include "files/path.h"
#include "rgss/files/text.h"

#include <algorithm>
#include <map>

namespace molt::rgss {
namespace {

namespace fs = std::filesystem;

/// The coarsest clock of any file system. Within that time of one change, another may not show.
constexpr std::chrono::seconds settling(2);

bool is_wanted(const fs::path& path, DiskNames::Want want) {
    std::error_code ignored;
    switch (want) {
    case DiskNames::Want::File: return fs::is_regular_file(path, ignored);
    case DiskNames::Want::Folder: return fs::is_directory(path, ignored);
    case DiskNames::Want::Anything: break;
    }
    return fs::exists(fs::symlink_status(path, ignored));
}

} // namespace

std::vector<std::string> split_path(std::string_view path) {
    std::vector<std::string> names;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view name = path.substr(start, end - start);
        if (name == ".." && !names.empty() && names.back() != "..")
            names.pop_back();
        else if (!name.empty() && name != ".")
            names.emplace_back(name);
        start = end + 1;
    }
    return names;
}

const DiskNames::Listing& DiskNames::listing(const fs::path& folder) {
    std::error_code error;
    const fs::path absolute = fs::absolute(folder.empty() ? "." : folder, error);
    const fs::file_time_type changed = fs::last_write_time(absolute, error);
    Listing& known = listings_[to_utf8(absolute)];
    if (!error && known.changed == changed) return known;

    known = {};
    if (!error && std::chrono::abs(fs::file_time_type::clock::now() - changed) > settling)
        known.changed = changed;
    for (fs::directory_iterator entry(absolute, error), end; !error && entry != end; entry.increment(error)) {
        std::string name = to_utf8(entry->path().filename());
        std::vector<std::string>& alike = known.spellings[folded(name)];
        alike.insert(std::ranges::lower_bound(alike, name), name);
    }
    return known;
}

std::optional<fs::path> DiskNames::find(const fs::path& start, std::span<const std::string> names,
                                        Want want) {
    if (names.empty()) return is_wanted(start, want) ? std::optional(start) : std::nullopt;
    const auto through = [&](const std::string& name) -> std::optional<fs::path> {
        const fs::path next = start / to_path(name);
        if (names.size() > 1 && !is_wanted(next, Want::Folder)) return std::nullopt;
        return find(next, names.subspan(1), want);
    };
    if (std::optional<fs::path> exact = through(names[0])) return exact;

    const auto& spellings = listing(start).spellings;
    const auto alike = spellings.find(folded(names[0]));
    if (alike == spellings.end()) return std::nullopt;
    // Where Windows had one folder, a copy may have two, such as Graphics and graphics.
    for (const std::string& name : std::vector(alike->second))
        if (name != names[0])
            if (std::optional<fs::path> found = through(name)) return found;
    return std::nullopt;
}

std::string DiskNames::spelling(std::string_view path) {
    std::string given(path);
    std::ranges::replace(given, '\\', '/');
    if (given.size() > max_path_length || is_wanted(to_path(given), Want::Anything)) return given;

    const fs::path root = given.starts_with('/') ? "/" : "";
    const std::vector<std::string> names = split_path(given);
    for (std::size_t known = names.size(); known > 0; --known) {
        std::optional<fs::path> found = find(root, std::span(names).first(known), Want::Anything);
        if (!found) continue;
        for (const std::string& name : std::span(names).subspan(known)) *found /= to_path(name);
        return to_utf8(*found) + (given.ends_with('/') ? "/" : "");
    }
    return given;
}

std::vector<std::string> DiskNames::list(const fs::path& folder) {
    const auto& spellings = listing(folder).spellings;
    std::vector<std::string> names;
    for (const auto& [key, alike] : std::map(spellings.begin(), spellings.end()))
        names.insert(names.end(), alike.begin(), alike.end());
    return names;
}

} // namespace molt::rgss
