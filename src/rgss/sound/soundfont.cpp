#include "rgss/sound/soundfont.h"

#include "core/utf8.h"
#include "rgss/files/paths.h"

#include <SDL3/SDL_stdinc.h>
#include <algorithm>
#include <ranges>

namespace molt::rgss {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usual_name = "Fonts/Default.sf2";

/// Each distribution has its own folder, where the one that it prefers is called "default".
std::vector<fs::path> system_soundfonts() {
    const char* given = SDL_getenv("XDG_DATA_DIRS");
    const std::string_view roots = given && *given ? given : "/usr/local/share:/usr/share";
    std::vector<fs::path> all;
    for (const auto root : std::views::split(roots, ':')) {
        for (const char* folder : {"soundfonts", "sounds/sf2", "sounds/sf3"}) {
            std::vector<fs::path> files;
            std::error_code error;
            for (fs::directory_iterator entry(to_path(std::string(root.begin(), root.end())) / folder, error),
                 end;
                 !error && entry != end; entry.increment(error))
                if (entry->path().extension() == ".sf2" || entry->path().extension() == ".sf3")
                    files.push_back(entry->path());
            std::ranges::sort(files);
            all.insert(all.end(), files.begin(), files.end());
        }
    }
    std::ranges::stable_partition(
        all, [](const fs::path& file) { return to_utf8(file.filename()).starts_with("default"); });
    return all;
}

} // namespace

std::shared_ptr<const Soundfont> find_soundfont(Runtime& runtime) {
    std::shared_ptr<const Soundfont> found;
    const auto attempt = [&](std::string_view name, FunctionRef<std::shared_ptr<const Soundfont>()> load) {
        try {
            if (!found) found = load();
        } catch (const Error& error) {
            runtime.warn_once(fmt("{}: {}", name, error.what()));
        }
    };
    auto& paths = runtime.part<Paths>();
    const std::string named = paths.ini().get("Audio", "Soundfont").value_or("");
    for (const std::string_view name : {std::string_view(named), usual_name}) {
        if (name.empty()) continue;
        attempt(name, [&]() -> std::shared_ptr<const Soundfont> {
            std::optional<Paths::File> file = paths.find(name, Paths::Use::Data);
            if (!file && name != usual_name)
                fail("the soundfont that {} names is missing", runtime.launch().ini);
            return file ? load_soundfont(std::move(file->bytes)) : nullptr;
        });
    }
    for (const fs::path& file : system_soundfonts())
        attempt(to_utf8(file), [&] { return open_soundfont(file); });
    return found;
}

} // namespace molt::rgss
