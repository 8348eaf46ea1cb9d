#include "files/rpg_maker.h"

#include "core/utf8.h"

#include <SDL3/SDL_stdinc.h>
#include <algorithm>
#include <fstream>

namespace molt {
namespace {

namespace fs = std::filesystem;

std::string lower(std::string text) {
    SDL_strlwr(text.data());
    return text;
}

std::string extension(const fs::path& file) {
    return lower(to_utf8(file.extension()));
}

std::vector<fs::path> entries(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        found.push_back(entry->path());
    std::ranges::sort(found);
    return found;
}

bool is_archive(const fs::path& file) {
    const std::string type = extension(file);
    return type == ".rgssad" || type == ".rgss2a" || type == ".rgss3a";
}

/// Games keep options of their own in other inis.
bool is_game_ini(const fs::path& file) {
    if (std::error_code ignored; extension(file) != ".ini" || !fs::is_regular_file(file, ignored))
        return false;
    std::string start(1 << 14, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    const std::string text = lower(decode_text_file(start));
    return text.find("[game]") != std::string::npos && text.find("scripts") != std::string::npos;
}

bool has_scripts(const fs::path& folder) {
    return lower(to_utf8(folder.filename())) == "data" &&
           std::ranges::any_of(entries(folder), [](const fs::path& file) {
               const std::string name = lower(to_utf8(file.filename()));
               return name == "scripts.rxdata" || name == "scripts.rvdata" || name == "scripts.rvdata2";
           });
}

} // namespace

std::optional<RpgMakerGame> find_rpg_maker_game(const fs::path& path) {
    const auto named_after = [](const fs::path& file) {
        return RpgMakerGame{file.parent_path(), to_utf8(file.stem())};
    };
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
        const std::string type = extension(path);
        if (type == ".ini" || is_archive(path)) return named_after(path);
        if (type != ".exe" && type != ".rxproj" && type != ".rvproj" && type != ".rvproj2")
            return std::nullopt;
        if (is_game_ini(fs::path(path).replace_extension(".ini"))) return named_after(path);
        return find_rpg_maker_game(path.parent_path());
    }
    const std::vector<fs::path> files = entries(path);
    const auto is_usual_ini = [](const fs::path& file) {
        return lower(to_utf8(file.filename())) == "game.ini";
    };
    for (const auto is_sign : {+is_usual_ini, is_game_ini, is_archive})
        if (const auto found = std::ranges::find_if(files, is_sign); found != files.end())
            return named_after(*found);
    if (std::ranges::any_of(files, has_scripts)) return RpgMakerGame{path};
    return std::nullopt;
}

} // namespace molt
