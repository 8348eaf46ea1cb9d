#include "tools/haxe/project.h"

#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "gpu/shaders/strings.h"
#include "runtime/script_error.h"

#include <SDL3/SDL_platform.h>

#include <algorithm>
#include <set>

namespace molt::tools::haxe {
namespace {

namespace fs = std::filesystem;
using gpu::is_one_of;

constexpr std::string_view other_targets =
    "js swf neko php cpp cppia cs java jvm python hl interp run x custom-target";
/// These would compile more than once, start a server, or write or run something at every save.
constexpr std::string_view refused =
    "next each cmd cwd C connect wait server-listen server-connect display no-output xml json";

fs::path library_folder() {
    fs::path folder = (module_folder() / "../../share/molt/haxe").lexically_normal();
    if (std::error_code ignored; !fs::is_directory(folder / "src", ignored))
        fail("Haxe games need Molt's library, which should be in {}", to_utf8(folder));
    return folder;
}

std::string unquoted(std::string_view text) {
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

struct Reader {
    fs::path folder;
    Project& project;
    std::string main;

    void read(const std::string& name) {
        const fs::path path = place(name);
        if (std::ranges::find(project.files, path) != project.files.end()) return;
        project.files.push_back(path);
        const std::string text = decode_text_file(read_file(path, name));
        std::string_view rest = text;
        for (int number = 1; !rest.empty(); ++number) {
            try {
                read_line(gpu::trimmed(gpu::take_line(rest)));
            } catch (const ScriptError&) {
                throw;
            } catch (const Error& problem) {
                ScriptError error(fmt("{}:{}: {}", name, number, problem.what()));
                error.show_line(text, number);
                throw std::move(error);
            }
        }
    }

    void read_line(std::string_view line) {
        if (line.empty() || line.starts_with('#')) return;
        if (line.starts_with('-')) {
            const std::string_view flag = line.substr(0, line.find_first_of(" \t"));
            read_option(flag, unquoted(gpu::trimmed(line.substr(flag.size()))));
        } else if (const std::string word = unquoted(line); word.ends_with(".hxml")) {
            read(word);
        } else {
            project.arguments.push_back(word);
        }
    }

    void read_option(std::string_view flag, const std::string& value) {
        const std::string_view name = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
        if (is_one_of(name, other_targets))
            fail("Molt compiles a game to Lua, so {} can't be used; remove this line", flag);
        if (is_one_of(name, refused)) fail("{} can't be used in a game's .hxml; remove this line", flag);
        if (name == "lua" || (is_one_of(name, "L lib library") && gpu::before(value, ":") == "molt")) return;
        if (is_one_of(name, "m main")) {
            // As -main it would need a static main().
            main = value.ends_with(".hx") ? value.substr(0, value.rfind('.')) : value;
            return;
        }
        if (is_one_of(name, "p cp class-path")) project.class_paths.push_back(place(value));
        if (is_one_of(name, "r resource")) project.files.push_back(place(gpu::before(value, "@")));
        project.arguments.emplace_back(flag);
        if (!value.empty()) project.arguments.push_back(value);
    }

    [[nodiscard]] fs::path place(std::string_view name) const {
        return (folder / to_path(name)).lexically_normal();
    }
};

} // namespace

void read_project(const fs::path& hxml, Project& project) {
    const fs::path library = library_folder();
    project.arguments = {"--cwd", to_utf8(hxml.parent_path()), "-D", "molt", "-D", "lua-vanilla"};
    const std::string system = SDL_GetPlatform();
    project.arguments.insert(project.arguments.end(),
                             {"-D", "molt-system=" + (system == "macOS" ? "Mac" : system)});
    // Haxe keeps a folder called _std from macros, which need the standard library as it is.
    for (const char* folder : {"std", "std/_std", "src"})
        project.arguments.insert(project.arguments.end(), {"-cp", to_utf8(library / folder)});

    const std::string name = to_utf8(hxml.filename());
    Reader reader{hxml.parent_path(), project};
    reader.read(name);
    if (reader.main.empty()) fail("{}: names no main class; add a line like `-main Main`", name);
    project.arguments.insert(project.arguments.end(),
                             {"-D", "molt-main=" + reader.main, "--macro", "molt.internal.Build.start()",
                              "molt.internal.Features", reader.main});
}

std::optional<fs::path> find_hxml(const fs::path& folder) {
    std::error_code error;
    if (fs::is_regular_file(folder / "game.hxml", error)) return folder / "game.hxml";
    std::set<fs::path> found;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (entry->path().extension() == ".hxml" && !to_utf8(entry->path().filename()).starts_with('.'))
            found.insert(entry->path());
    if (found.size() > 1)
        fail("{} has several .hxml files, such as {} and {}; name one, or call it game.hxml", to_utf8(folder),
             to_utf8(found.begin()->filename()), to_utf8(found.rbegin()->filename()));
    return found.empty() ? std::nullopt : std::optional(*found.begin());
}

} // namespace molt::tools::haxe
