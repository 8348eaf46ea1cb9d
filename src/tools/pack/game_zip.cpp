#include "tools/pack/game_zip.h"

#include "gpu/shaders/slang/slang.h"
#include "hosts/hosts.h"
#include "lua/lua_game.h"
#include "runtime/engine.h"
#include "tools/haxe/build.h"
#include "tools/pack/archives.h"
#include "tools/pack/game_files.h"
#include "tools/pack/needs.h"

namespace molt::tools {
namespace {

/// Runs the top level, with none of the user's saves.
Settings load(const GameLocation& game, const Log& log) {
    const Engine engine(
        {.files = game.files,
         .make_game = [&](Engine& owner) { return lua::make_game(owner, game.main, game.name); },
         .make_host = [](HostKind, const Settings& settings) { return make_headless_host({}, settings); },
         .host = HostKind::Headless,
         .fresh_data = true},
        log);
    return engine.settings();
}

} // namespace

GameZip zip_game(GameLocation game, const Output& output, FunctionRef<void(const Files&, Items&)> convert,
                 const Log& log) {
    Files files;
    files.mount(game.files);
    Items contents = game_files(files, game.files, output.path(), log);
    if (game.haxe) {
        std::erase_if(contents, [](const auto& item) {
            return item.first.ends_with(".hx") || item.first.ends_with(".hxml");
        });
        contents[game.main].content = game.haxe->compile(log);
    }
    if (!contents.contains(game.main))
        fail("{}: can't be the game, since it is left out of a pack", game.main);
    GameZip zip{.file = output.scratch() / packed_zip_name, .modules = find_needs(files, contents, log)};
    convert(files, contents);

    // The zip is what is loaded, so that a game that needs what was left out fails here.
    game.files = zip.file;
    add_to_zip(zip.file, contents);
    zip.settings = load(game, log);
    zip.modules.insert(zip.settings.modules.begin(), zip.settings.modules.end());
    game.host = zip.settings.host;
    add_to_zip(zip.file, {{std::string(manifest_path), {.content = manifest_of(game)}}});
    return zip;
}

std::vector<std::string> add_precompiled_slang(const Files& files, Items& items) {
    std::vector<std::string> paths;
    for (const auto& [path, item] : items)
        if (path.ends_with(".slang")) paths.push_back(path);
    for (auto& [path, content] : gpu::slang::precompile(files, paths))
        items[path].content = std::move(content);
    return paths;
}

} // namespace molt::tools
