#include "tools/game_location.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/files.h"
#include "files/rpg_maker.h"
#include "tools/haxe/build.h"
#include "tools/haxe/project.h"

#include <nlohmann/json.hpp>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Raised when a Molt that knows only the earlier one would misread a pack.
constexpr int pack_format = 1;

void read_manifest(const std::string& text, GameLocation& game) try {
    const Json manifest = Json::parse(text);
    if (const Json& format = manifest.at("format"); format != pack_format)
        fail("{}: was packed in format {}, and Molt {} reads format {}; use a later Molt",
             to_utf8(game.files), format.dump(), version(), pack_format);
    game.name = manifest.at("name");
    game.main = manifest.at("main");
    const Json& host = manifest.at("host");
    game.host = host == "headless"   ? HostKind::Headless
                : host == "terminal" ? HostKind::Terminal
                                     : HostKind::Window;
} catch (const Json::exception& error) {
    fail("{}: its {} is damaged: {}", to_utf8(game.files), manifest_path, std::string_view(error.what()));
}

bool is_lua_game(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "main.lua", ignored) || fs::exists(folder / manifest_path, ignored);
}

std::optional<fs::path> hxml_of(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored))
        return path.extension() == ".hxml" ? std::optional(path) : std::nullopt;
    if (is_lua_game(path)) return std::nullopt;
    return haxe::find_hxml(path);
}

} // namespace

void GameLocation::prepare(Engine& engine) const {
    if (haxe) haxe->mount(engine);
}

fs::path locate(const std::string& given) {
    std::error_code error;
    fs::path path = fs::canonical(to_path(given), error);
    if (error)
        fail("{}: {}", given,
             error == std::errc::no_such_file_or_directory ? "there is no such file or folder"
                                                           : error.message());
    return path;
}

bool is_rpg_maker_game(const fs::path& path) {
    return !is_lua_game(path) && find_rpg_maker_game(path);
}

GameLocation locate_game(const std::string& given) {
    const fs::path path = locate(given);
    if (is_rpg_maker_game(path))
        fail("{} is an RPG Maker game, and only Lua games can be packed, tested or embedded; `molt run` "
             "plays it",
             to_utf8(path));
    if (const auto hxml = hxml_of(path))
        return {.files = hxml->parent_path(),
                .main = std::string(haxe::compiled_path),
                .name = to_utf8(hxml->parent_path().filename()),
                .haxe = std::make_shared<haxe::Build>(*hxml)};
    if (path.extension() == ".hx")
        fail("{} is one of a Haxe game's files; name the game's .hxml, or its folder", to_utf8(path));
    const bool script = path.extension() == ".lua" && !fs::is_directory(path);
    GameLocation game{script ? path.parent_path() : path};
    if (script) game.main = to_utf8(path.filename());
    const fs::path& named_after = script && game.main == "main.lua" ? game.files : path;
    game.name = to_utf8(fs::is_directory(named_after) ? named_after.filename() : named_after.stem());

    Files files;
    files.mount(game.files);
    if (!script && files.exists(manifest_path)) read_manifest(files.read(manifest_path), game);
    if (!files.exists(game.main) && files.exists("Game.ini"))
        fail("{} holds an RPG Maker game, which saves in its own folder; unpack it, and run that",
             to_utf8(path));
    // Caught here, or a mistyped folder would be watched for a main.lua that is never coming.
    if (!files.exists(game.main))
        fail("{} has no {}, so it is not a game; `molt new` starts one", to_utf8(path), game.main);
    return game;
}

std::string manifest_of(const GameLocation& game) try {
    const Json manifest{{"format", pack_format},
                        {"molt", version()},
                        {"name", game.name},
                        {"main", game.main},
                        {"host", game.host == HostKind::Headless   ? "headless"
                                 : game.host == HostKind::Terminal ? "terminal"
                                                                   : "window"}};
    return manifest.dump(2) + '\n';
} catch (const Json::type_error&) {
    fail("{}: the game's name isn't UTF-8; rename it", game.name);
}

} // namespace molt::tools
