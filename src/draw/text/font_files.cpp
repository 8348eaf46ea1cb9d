#include "draw/text/font_files.h"

#include "core/utf8.h"

#include <SDL3/SDL_locale.h>
#include <SDL3/SDL_stdinc.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>
#include <tuple>

namespace molt {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> split(std::string_view list, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t begin = 0; begin < list.size();) {
        const std::size_t end = std::min(list.find(separator, begin), list.size());
        if (end > begin) parts.push_back(list.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

std::string variable(const char* name, const std::string& otherwise = {}) {
    const char* const value = SDL_getenv(name);
    return value && *value ? value : otherwise;
}

std::vector<std::string> font_folders() {
    std::vector<std::string> folders;
    const auto add = [&](std::string_view parent, std::string_view folder) {
        if (!parent.empty()) folders.push_back(std::string(parent).append(folder));
    };
#if defined(_WIN32)
    add(variable("WINDIR", "C:/Windows"), "/Fonts");
    add(variable("LOCALAPPDATA"), "/Microsoft/Windows/Fonts");
#elif defined(__APPLE__)
    folders = {"/System/Library/Fonts", "/Library/Fonts"};
    add(variable("HOME"), "/Library/Fonts");
#else
    const std::string home = variable("HOME"), shared = variable("XDG_DATA_DIRS");
    add(variable("XDG_DATA_HOME", home.empty() ? "" : home + "/.local/share"), "/fonts");
    add(home, "/.fonts");
    for (const std::string_view folder : split(shared, ':')) add(folder, "/fonts");
    // Tools that set XDG_DATA_DIRS often drop its default.
    add("/usr/local/share", "/fonts");
    add("/usr/share", "/fonts");
#endif
    return folders;
}

/// The first of the user's languages that is written with Han characters.
std::string han_locale() {
    SDL_Locale** const locales = SDL_GetPreferredLocales(nullptr);
    std::string found;
    for (SDL_Locale** locale = locales; locale && *locale && found.empty(); ++locale) {
        const std::string language = (*locale)->language;
        if (language == "ja" || language == "ko" || language.starts_with("zh"))
            found = language + "_" + ((*locale)->country ? (*locale)->country : "");
    }
    SDL_free(static_cast<void*>(locales));
    return found;
}

/// In lower case, with no ASCII punctuation or spaces.
std::string simplified(const fs::path& name) {
    std::string simple;
    for (const char c : to_utf8(name))
        if ((c & 0x80) != 0 || SDL_isalnum(c)) simple += static_cast<char>(SDL_tolower(c));
    return simple;
}

void add_font_files(const fs::path& folder, std::set<fs::path>& visited, std::vector<std::string>& paths) {
    std::error_code error, ignored;
    // Folders overlap, and links may loop.
    const fs::path real = fs::canonical(folder, error);
    if (error || !visited.insert(real).second) return;
    for (fs::directory_iterator entry(real, error), end; !error && entry != end; entry.increment(error)) {
        if (entry->is_directory(ignored)) {
            add_font_files(entry->path(), visited, paths);
            continue;
        }
        const std::string type = simplified(entry->path().extension());
        if ((type == "ttf" || type == "otf" || type == "ttc" || type == "otc") &&
            entry->is_regular_file(ignored))
            paths.push_back(to_utf8(entry->path()));
    }
}

/// How the names of the usual fonts of Linux, macOS and Windows start, the best first.
std::string_view favorites(Flavor flavor) {
    switch (flavor) {
    case Flavor::Emoji: return "notocoloremoji applecoloremoji seguiemj twemoji openmoji";
    case Flavor::Japanese:
        return "notosanscjkjp notosansjp notosanscjk sourcehansans yugothr meiryo ipaexg ipag takao vlgothic "
               "msgothic hiraginosans";
    case Flavor::Korean:
        return "notosanscjkkr notosanskr notosanscjk sourcehansans applesdgothicneo malgun nanumgothic";
    case Flavor::SimplifiedChinese:
        return "notosanscjksc notosanssc notosanscjk sourcehansans pingfang hiraginosansgb msyh wqy";
    case Flavor::TraditionalChinese:
        return "notosanscjktc notosanstc notosanscjk sourcehansans pingfang msjh wqy";
    case Flavor::General: break;
    }
    return "notosansregular notosansarabic notosanshebrew dejavusans segoeui seguisym arial notosans";
}

int oddness(std::string_view name) {
    const auto mentions = [&](std::string_view words) {
        return std::ranges::any_of(split(words, ' '),
                                   [&](auto word) { return name.find(word) != std::string::npos; });
    };
    if (mentions("unifont")) return 3; // It has nearly everything, in coarse pixels.
    if (mentions("bold italic oblique light thin black heavy medium condensed narrow")) return 2;
    return mentions("serif mono") ? 1 : 0;
}

} // namespace

FontSearch system_font_search() {
    return {font_folders(), han_locale()};
}

std::vector<std::string> find_font_files(const std::vector<std::string>& folders) {
    std::set<fs::path> visited;
    std::vector<std::string> paths;
    for (const std::string& folder : folders) add_font_files(to_path(folder), visited, paths);
    // It claims every character, and draws each as a box.
    std::erase_if(paths,
                  [](const std::string& path) { return path.find("LastResort") != std::string::npos; });
    return paths;
}

std::vector<std::size_t> rank_font_files(const std::vector<std::string>& paths, Flavor flavor) {
    const std::vector<std::string_view> known = split(favorites(flavor), ' ');
    std::vector<std::tuple<int, std::ptrdiff_t, std::string, std::string_view>> ranks;
    for (const std::string& path : paths) {
        const std::string name = simplified(to_path(path).stem());
        const auto favorite =
            std::ranges::find_if(known, [&](auto start) { return name.starts_with(start); });
        ranks.emplace_back(oddness(name), favorite - known.begin(), name, path);
    }
    std::vector<std::size_t> order(paths.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return ranks[a] < ranks[b]; });
    return order;
}

} // namespace molt
