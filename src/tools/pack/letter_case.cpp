#include "tools/pack/letter_case.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/path.h"

#include <SDL3/SDL_stdinc.h>
#include <algorithm>

namespace molt::tools {

bool LetterCase::Less::operator()(const std::string& a, const std::string& b) const {
    return SDL_strcasecmp(a.c_str(), b.c_str()) < 0;
}

LetterCase::LetterCase(const Items& files, const Log& log) : log_(log) {
    for (const auto& [path, item] : files) {
        for (std::size_t slash = path.find('/'); slash != std::string::npos;
             slash = path.find('/', slash + 1))
            paths_.insert(path.substr(0, slash + 1));
        paths_.insert(path);
    }
    for (const std::string& path : paths_)
        if (const auto [first, fresh] = caseless_.insert(path); !fresh)
            log.warn(fmt(R"("{}" and "{}" differ only by letter case, which some file systems ignore)",
                         *first, path));
}

void LetterCase::check_path(const std::string& file, int line, std::string_view text) const {
    // A bare word is more likely for the player to read.
    if (text.find_first_of("./") == std::string_view::npos || text.size() > max_path_length) return;
    std::string written(text);
    std::ranges::replace(written, '\\', '/');
    std::vector<std::string> wholes, folders;
    for (const std::string& from : {std::string(), file.substr(0, file.rfind('/') + 1)}) {
        const std::string path = to_utf8(to_path(from + written).lexically_normal());
        wholes.insert(wholes.end(), {path, path + '/'});
        folders.push_back(path.substr(0, path.rfind('/') + 1));
    }
    if (!check(file, line, text, wholes)) check(file, line, text, folders);
}

void LetterCase::check_module(const std::string& file, int line, std::string_view name) const {
    std::string path(name);
    std::ranges::replace(path, '.', '/');
    check(file, line, name, {path + ".lua", path + "/init.lua"});
}

bool LetterCase::check(const std::string& file, int line, std::string_view text,
                       const std::vector<std::string>& meanings) const {
    if (std::ranges::any_of(meanings, [&](const std::string& path) { return paths_.contains(path); }))
        return true;
    const auto near =
        std::ranges::find_if(meanings, [&](const std::string& path) { return caseless_.contains(path); });
    if (near == meanings.end()) return false;
    log_.warn(fmt(R"({}:{}: "{}" differs in letter case from "{}", and a game's paths must match exactly)",
                  file, line, text, *caseless_.find(*near)));
    return true;
}

} // namespace molt::tools
