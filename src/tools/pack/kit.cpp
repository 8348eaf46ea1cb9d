#include "tools/pack/kit.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/disk.h"

#include <nlohmann/json.hpp>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::string_view index_path = "lib/molt/parts.json", player = "player";

constexpr std::string_view notice =
    R"(This game runs on Molt {}, whose licence is in molt/. The packages below are compiled into
the program or are libraries in lib/molt/, and the folder of each one's name has its licence.
None of these licences covers the game itself, which is game.zip.

The libraries are conda-forge's builds, changed only in their file names, search paths and
built-in folder names, and without their debugging information. Each build's recipe, at
https://github.com/conda-forge, names its exact source. Those under the LGPL are separate files:
you may replace them with your own, and reverse engineer the program to debug such a change.

This software is based in part on the work of the FreeType Project, whose FTL is the licence
chosen here, and of the Independent JPEG Group.
)";

void add_licences(const fs::path& share, const std::string& package, Items& items, const Log& log) {
    const fs::path folder = share / "licenses" / to_path(package);
    if (!fs::is_directory(folder)) {
        log.warn(
            fmt("this Molt was built without the licence text of {0}; add it as licenses/{0}/ before you "
                "pass the game on",
                package));
        return;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            items[to_utf8(entry.path().lexically_relative(share))].source = entry.path();
}

} // namespace

Kit::Kit() : root_((module_folder() / ".." / "..").lexically_normal()) {
    std::error_code ignored;
    if (fs::exists(root_ / index_path, ignored)) return;
    const fs::path program = root_ / "bin" / "molt";
    root_ /= "kit";
    if (!fs::exists(root_ / index_path, ignored) ||
        fs::last_write_time(root_ / index_path, ignored) < fs::last_write_time(program, ignored))
        fail("{}, which packs are made from, is missing or out of date; scripts/build makes it",
             to_utf8(root_));
}

Items Kit::gather(const std::string& program, const std::set<std::string>& modules, const Log& log) const
    try {
    const Json index = Json::parse(read_file(root_ / index_path));
    std::set<std::string> parts = modules, packages;
    parts.emplace(player);

    Items items;
    for (const std::string& name : parts) {
        const Json& part = index.at("parts").at(name);
        packages.merge(part.at("packages").get<std::set<std::string>>());
        for (const std::string& file : part.at("files").get<std::vector<std::string>>()) {
            // Programs alone have no ending.
            items[file == player ? program : "lib/molt/" + file] = {
                .source = root_ / "lib" / "molt" / to_path(file),
                .executable = file.find('.') == std::string::npos};
        }
    }

    const fs::path share = root_ / "share" / "molt";
    items["licenses/molt/LICENSE"].source = share / "LICENSE";
    std::string readme = fmt(notice, version());
    for (const std::string& package : packages) {
        const auto about = index.at("packages").at(package).get<std::map<std::string, std::string>>();
        readme += fmt("\n{} {} (build {})\n    {}\n", package, about.at("version"), about.at("build"),
                      about.at("licence"));
        if (!about.at("home").empty()) readme += fmt("    {}\n", about.at("home"));
        add_licences(share, package, items, log);
    }
    items["licenses/README.txt"].content = readme;
    return items;
} catch (const Json::exception& error) {
    fail("{}: is damaged: {}", to_utf8(root_ / index_path), std::string_view(error.what()));
}

} // namespace molt::tools
