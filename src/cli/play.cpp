#include "cli/play.h"

#include "core/utf8.h"
#include "files/disk.h"
#include "lua/lua_game.h"
#include "media/image.h"
#include "runtime/loop.h"
#include "tools/viewer.h"

namespace molt::cli {
namespace {

namespace fs = std::filesystem;

fs::path locate(const std::string& given) {
    std::error_code error;
    fs::path path = fs::canonical(to_path(given), error);
    if (error)
        fail("{}: {}", given,
             error == std::errc::no_such_file_or_directory ? "there is no such file or folder"
                                                           : error.message());
    return path;
}

int play(PlayOptions options) {
    options.engine.make_host = [host = options.host](HostKind kind, const Settings& settings) {
        return kind == HostKind::Headless ? make_headless_host(host, settings)
                                          : make_window_host(host, settings);
    };
    if (options.capture_frame) options.engine.last_frame = options.capture_frame;
    Engine engine(std::move(options.engine));
    run_until_done(engine);

    if (options.capture.empty()) return engine.exit_code();
    if (options.capture_frame && engine.now().frame < *options.capture_frame)
        fail("the game ended at frame {}, so there is no frame {} to capture", engine.now().frame,
             *options.capture_frame);
    write_file(to_path(options.capture), encode_png(engine.capture()));
    return engine.exit_code();
}

} // namespace

int run(PlayOptions options) {
    const fs::path path = locate(options.path);
    const bool script = path.extension() == ".lua" && !fs::is_directory(path);
    options.engine.files = script ? path.parent_path() : path;
    const std::string main = script ? to_utf8(path.filename()) : "main.lua";
    const fs::path& named_after = script && main == "main.lua" ? options.engine.files : path;
    const std::string id =
        to_utf8(fs::is_directory(named_after) ? named_after.filename() : named_after.stem());

    // Caught here, or a mistyped folder would be watched for a main.lua that is never coming.
    Files files;
    files.mount(options.engine.files);
    if (!files.exists(main))
        fail("{} has no main.lua, so it is not a game; `molt new` starts one", to_utf8(path));

    options.engine.make_game = [main, id](Engine& engine) { return lua::make_game(engine, main, id); };
    return play(std::move(options));
}

int view(PlayOptions options) {
    const fs::path path = locate(options.path);
    if (fs::is_directory(path))
        fail("{} is a folder; `molt view` shows one file, and `molt run` runs a game", options.path);
    options.engine.files = path.parent_path();
    options.engine.make_game = [name = to_utf8(path.filename())](Engine& engine) {
        return tools::make_viewer(engine, name);
    };
    return play(std::move(options));
}

} // namespace molt::cli
