#include "cli/play.h"

#include "core/install.h"
#include "core/last_error.h"
#include "core/utf8.h"
#include "hosts/dialog.h"
#include "lua/lua_game.h"
#include "runtime/loop.h"
#include "tools/game_location.h"
#include "tools/viewer.h"

#include <thread>
#include <unistd.h>

namespace molt::cli {
namespace {

namespace fs = std::filesystem;

int play(const PlayOptions& options, const Log& log = {}) {
    Engine engine(engine_options(options, log), log);
    run_until_done(engine);
    save_capture(engine, options);
    return engine.exit_code();
}

int play_game(const tools::GameLocation& game, PlayOptions options, const Log& log = {}) {
    options.engine.files = game.files;
    options.engine.make_game = [game](Engine& engine) {
        game.prepare(engine);
        return lua::make_game(engine, game.main, game.name);
    };
    return play(options, log);
}

} // namespace

int run(PlayOptions options) {
    const tools::GameLocation game = tools::locate_game(options.path);
    return play_game(game, std::move(options));
}

int run_packed(PlayOptions options) {
    if (options.engine.watch.value_or(false))
        Log().warn("a packed game doesn't watch, so --watch does nothing");
    options.engine.watch = false;

    const std::optional<HostKind> host = options.engine.host;
    tools::GameLocation game;
    const auto tell_player = [&](std::string_view error) {
        Log().error(error);
        if (host.value_or(game.host) == HostKind::Window) show_error_dialog(game.name, error);
    };
    // When the game or the GPU is stuck, another thread says so and ends the process.
    const Log log([&, own = std::this_thread::get_id()](Log::Level level, std::string_view text) {
        if (level == Log::Level::Error && std::this_thread::get_id() != own)
            tell_player(text);
        else
            Log().write(level, text);
    });
    try {
        game = tools::locate_game(to_utf8(packed_folder().value_or("") / tools::packed_zip_name));
        return play_game(game, std::move(options), log);
    } catch (const ScriptError& error) {
        tell_player(error.report());
    } catch (const std::exception& error) {
        tell_player(error.what());
    }
    return 1;
}

bool is_for_rgss(const PlayOptions& options) {
    return !options.launch.script.empty() || tools::is_rpg_maker_game(tools::locate(options.path));
}

bool has_rgss_flags(const PlayOptions& options) {
    const rgss::Launch& launch = options.launch;
    return !launch.rtp.empty() || !launch.preload.empty() || launch.version != 0 || launch.placeholders;
}

void become_rgss(std::vector<std::string> words) {
    const std::string program = to_utf8((module_folder() / "../../bin/molt-rgss").lexically_normal());
    words.insert(words.begin(), program);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(program.c_str(), pointers.data());
    fail("RPG Maker games are played by {}, which can't be started: {}", program, last_error());
}

int view(PlayOptions options) {
    const fs::path path = tools::locate(options.path);
    if (tools::is_rpg_maker_game(path))
        fail("{} is an RPG Maker game, which `molt run` plays; `molt view` shows one file", options.path);
    if (fs::is_directory(path))
        fail("{} is a folder; `molt view` shows one file, and `molt run` runs a game", options.path);
    options.engine.files = path.parent_path();
    options.engine.make_game = [name = to_utf8(path.filename())](Engine& engine) {
        return tools::make_viewer(engine, name);
    };
    return play(options);
}

} // namespace molt::cli
