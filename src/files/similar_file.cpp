#include "files/similar_file.h"

#include "core/suggest.h"
#include "files/files.h"
#include "files/same_name.h"

#include <algorithm>
#include <utility>

namespace molt {
namespace {

using Names = std::vector<std::string_view>;

/// Links can make a tree endless, and every level may offer several guesses.
constexpr int max_folders_searched = 64;

std::string_view stem(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

std::string_view extension(std::string_view name) {
    return name.substr(stem(name).size());
}

std::string_view similar_name(std::string_view wanted, const Names& names) {
    for (const std::string_view name : names)
        if (same_but_for_case(name, wanted)) return name;
    for (const std::string_view name : names)
        if (same_but_for_case(stem(name), stem(wanted))) return name;

    // Spelling is compared without the extension, which would make all short names look alike.
    Names same_type, stems;
    for (const std::string_view name : names) {
        if (!extension(wanted).empty() && !same_but_for_case(extension(name), extension(wanted))) continue;
        same_type.push_back(name);
        stems.push_back(stem(name));
    }
    const auto best = std::ranges::find(stems, nearest(stem(wanted), stems));
    return best == stems.end() ? std::string_view()
                               : same_type[static_cast<std::size_t>(best - stems.begin())];
}

/// Likeliest first.
Names similar_folders(std::string_view wanted, const Names& folders) {
    Names guesses;
    for (const std::string_view folder : folders)
        if (same_but_for_case(folder, wanted))
            guesses.insert(folder == wanted ? guesses.begin() : guesses.end(), folder);
    if (const std::string_view near = nearest(wanted, folders); guesses.empty() && !near.empty())
        guesses.push_back(near);
    return guesses;
}

/// `folder` is "" or ends in `/`.
std::string search(const Files& files, const std::string& folder, std::string_view rest, int& budget) {
    if (--budget < 0) return {};
    const std::size_t slash = rest.find('/');
    const bool wants_folder = slash != std::string_view::npos;
    const std::vector<std::string> listing = files.list(folder);
    Names names;
    for (const std::string_view name : listing)
        if (name.ends_with('/') == wants_folder) names.push_back(name.substr(0, name.find('/')));

    if (!wants_folder) {
        const std::string_view name = similar_name(rest, names);
        return name.empty() ? std::string() : folder + std::string(name);
    }
    for (const std::string_view guess : similar_folders(rest.substr(0, slash), names)) {
        std::string found = search(files, folder + std::string(guess) + '/', rest.substr(slash + 1), budget);
        if (!found.empty()) return found;
    }
    return {};
}

/// A file with just that name, in the shallowest folder that has one.
std::string namesake(const Files& files, std::string_view name) {
    std::vector<std::string> folders{""};
    for (std::size_t i = 0; i < folders.size() && std::cmp_less(i, max_folders_searched); ++i) {
        for (const std::string& entry : files.list(folders[i])) {
            if (entry == name) return folders[i] + entry;
            if (entry.ends_with('/') && !entry.starts_with('.')) folders.push_back(folders[i] + entry);
        }
    }
    return {};
}

} // namespace

std::string similar_file(const Files& files, std::string_view path) {
    int budget = max_folders_searched;
    std::string similar = search(files, "", path, budget);
    const std::string_view name = path.substr(path.rfind('/') + 1);
    // `require` misses a few scripts on its way to each that it finds, so that must stay cheap.
    if (name.ends_with(".lua")) return similar;
    // art/ship.png is a better guess at ship.png than ship.lua is.
    if (!similar.empty() && same_but_for_case(extension(similar), extension(name))) return similar;
    const std::string moved = namesake(files, name);
    return moved.empty() || moved == path ? similar : moved;
}

} // namespace molt
