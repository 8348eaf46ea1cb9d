#include "tools/pack/pack.h"

#include "core/utf8.h"
#include "gpu/shaders/slang/slang.h"
#include "hosts/hosts.h"
#include "lua/lua_game.h"
#include "runtime/engine.h"
#include "tools/haxe/build.h"
#include "tools/pack/archives.h"
#include "tools/pack/game_files.h"
#include "tools/pack/interruption.h"
#include "tools/pack/kit.h"
#include "tools/pack/needs.h"
#include "tools/pack/output.h"

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

/// The game's name, unless a shell or something else in the pack would be confused by that.
std::string program_name(const std::string& game) {
    std::string name = game.substr(std::min(game.find_first_not_of(".-"), game.size()));
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == '/'; }, '_');
    if (name.empty()) return "game";
    return name == "lib" || name == "licenses" || name == packed_zip_name ? name + "-game" : name;
}

void add_slang(const Files& files, Items& items) {
    std::vector<std::string> paths;
    for (const auto& [path, item] : items)
        if (path.ends_with(".slang")) paths.push_back(path);
    for (auto& [path, content] : gpu::slang::precompile(files, paths))
        items[path].content = std::move(content);
}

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

void pack(GameLocation game, const fs::path& output, const Log& log) {
    const Interruption interruption;
    const Kit kit;
    Output out(output);

    Files files;
    files.mount(game.files);
    Items contents = game_files(files, game.files, out.path(), log);
    if (game.haxe) {
        std::erase_if(contents, [](const auto& item) {
            return item.first.ends_with(".hx") || item.first.ends_with(".hxml");
        });
        contents[game.main].content = game.haxe->compile(log);
    }
    if (!contents.contains(game.main))
        fail("{}: can't be the game, since it is left out of a pack", game.main);
    std::set<std::string> modules = find_needs(files, contents, log);
    add_slang(files, contents);

    // The zip is what is loaded, so that a game that needs what was left out fails here.
    game.files = out.scratch() / packed_zip_name;
    add_to_zip(game.files, contents);
    const Settings settings = load(game, log);
    modules.insert(settings.modules.begin(), settings.modules.end());
    game.host = settings.host;
    add_to_zip(game.files, {{std::string(manifest_path), {.content = manifest_of(game)}}});

    const std::string program = program_name(game.name);
    Items items = kit.gather(program, modules, log);
    items[std::string(packed_zip_name)].source = game.files;
    const std::uintmax_t bytes = out.publish(std::move(items), program);

    std::string listed;
    for (const std::string& module : modules) listed += (listed.empty() ? "" : ", ") + module;
    log.info(fmt("packed {} into {}: {:.1f} MB; modules: {}", program, to_utf8(output),
                 static_cast<double>(bytes) / 1e6, listed.empty() ? "none" : listed));
}

} // namespace molt::tools
