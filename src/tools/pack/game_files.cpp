#include "tools/pack/game_files.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "tools/pack/interruption.h"
#include "tools/pack/output.h"

#include <algorithm>
#include <set>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

/// Links to folders can multiply a small tree.
constexpr std::size_t most_items = 1'000'000;

bool is_left_out(const std::string& folder, std::string_view name) {
    return name.starts_with('.') || (folder.empty() && name == "tests/");
}

void add_zipped(const Files& files, const std::string& folder, Items& items) {
    const std::vector<std::string> names = files.list(folder);
    if (names.empty()) items[folder] = {};
    for (const std::string& name : names) {
        if (is_left_out(folder, name)) continue;
        if (name.ends_with('/'))
            add_zipped(files, folder + name, items);
        else
            items[folder + name].content = files.read(folder + name);
    }
}

bool is_zip_name(std::string_view name) {
    for (std::size_t at = 0; at < name.size();)
        if (const char32_t c = next_character(name, at); c == replacement_character || c == '\\' || c < ' ')
            return false;
    return true;
}

struct FolderWalk {
    const fs::path& root;
    const fs::path& output;
    const Log& log;
    Items items;
    std::vector<fs::path> open; ///< The folders being walked, with no links.

    void add_folder(const std::string& folder, const fs::path& real) {
        open.push_back(real);
        const std::size_t had = items.size();
        const std::set<fs::path> entries{fs::directory_iterator(real), {}};
        for (const fs::path& entry : entries) add(folder, entry);
        // A folder that holds only the pack wasn't there for the first one.
        if (items.size() == had && !is_within(output, real)) items[folder] = {};
        open.pop_back();
    }

    void add(const std::string& folder, const fs::path& entry) {
        Interruption::check();
        std::error_code error;
        const fs::path real = fs::canonical(entry, error);
        const bool is_folder = !error && fs::is_directory(real);
        const std::string name = to_utf8(entry.filename()) + (is_folder ? "/" : ""), path = folder + name;
        if (is_left_out(folder, name) || is_within(real, output)) return;

        const std::string problem = error ? "is a link that leads nowhere" : problem_with(name, real);
        if (!problem.empty()) {
            log.warn(fmt("{}: {}, so it is left out", path, problem));
        } else if (items.size() >= most_items) {
            fail("{}: a pack can have at most {} files", path, most_items);
        } else if (is_folder) {
            add_folder(path, real);
        } else {
            check_file_size(path, fs::file_size(real));
            items[path].source = real;
        }
    }

    [[nodiscard]] std::string problem_with(const std::string& name, const fs::path& real) const {
        if (!is_within(real, root))
            return fmt("is a link that leaves the game's folder, for {}", to_utf8(real));
        if (std::ranges::find(open, real) != open.end()) return "is a link to a folder that it is in";
        if (fs::is_other(real)) return "is a pipe, socket or device";
        if (!is_zip_name(name)) return "has a backslash, a control character or bad UTF-8 in its name";
        if (is_pack(real)) return "is an earlier pack";
        return "";
    }
};

} // namespace

Items game_files(const Files& files, const fs::path& root, const fs::path& output, const Log& log) try {
    FolderWalk walk{root, output, log};
    if (fs::is_directory(root))
        walk.add_folder("", root);
    else
        add_zipped(files, "", walk.items);
    return std::move(walk.items);
} catch (const fs::filesystem_error& error) {
    fail("{}: can't be read: {}", to_utf8(error.path1()), error.code().message());
}

} // namespace molt::tools
