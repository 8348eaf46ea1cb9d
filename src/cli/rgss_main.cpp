#include "cli/flags.h"
#include "cli/program.h"
#include "core/install.h"
#include "core/utf8.h"
#include "files/rpg_maker.h"
#include "hosts/dialog.h"
#include "hosts/window_closing.h"
#include "rgss/files/paths.h"
#include "rgss/files/project.h"
#include "rgss/input/mouse.h"
#include "rgss/player.h"
#include "ruby/vm.h"
#include "tools/rgss/reference.h"

#include <csignal>
#include <cstdlib>

namespace molt::cli {
namespace {

namespace fs = std::filesystem;

/// The game whose folder this program has been copied or linked into, under the name of its ini.
std::optional<RpgMakerGame> game_beside(const std::string& program_name) {
    fs::path program = to_path(program_name);
    if (!program.has_parent_path()) program = find_on_path(program_name).value_or(program);
    const fs::path folder = fs::canonical(fs::absolute(program).parent_path());
    for (const fs::path& name : {program.filename(), program.stem()})
        for (const char* extension : {".ini", ".rgssad", ".rgss2a", ".rgss3a"})
            if (rgss::DiskNames().find(folder, to_utf8(name) + extension, rgss::DiskNames::Want::File))
                return RpgMakerGame{folder, to_utf8(name)};
    return find_rpg_maker_game(folder);
}

RpgMakerGame locate(const PlayOptions& options) {
    std::error_code error;
    const fs::path path = fs::canonical(to_path(options.path.empty() ? "." : options.path), error);
    if (error) fail("{}: there is no such file or folder", options.path);
    if (const std::optional<RpgMakerGame> game = find_rpg_maker_game(path)) return *game;
    if (options.launch.script.empty() || !fs::is_directory(path))
        fail("{} is not an RPG Maker game, whose folder has Game.ini, an archive or Data/Scripts",
             to_utf8(path));
    return {path};
}

/// The game will run in its own folder. A script that isn't where the command was given may be there.
void make_absolute(PlayOptions& options, const fs::path& folder) {
    const auto settle = [](fs::path& path) { path = path.empty() ? path : fs::absolute(path); };
    const auto settle_script = [&](fs::path& path) {
        if (path.empty()) return;
        std::error_code ignored;
        const fs::path file = fs::exists(path, ignored) ? fs::absolute(path) : folder / path;
        if (!fs::exists(file, ignored) || fs::is_directory(file, ignored))
            fail("{}: there is no such script", to_utf8(path));
        path = file;
    };
    EngineOptions& engine = options.engine;
    for (fs::path* path : {&engine.record, &engine.replay, &engine.audio_out, &engine.profile}) settle(*path);
    std::ranges::for_each(options.launch.rtp, settle);
    std::ranges::for_each(options.launch.preload, settle_script);
    settle_script(options.launch.script);
    if (!options.capture.empty()) options.capture = to_utf8(fs::absolute(to_path(options.capture)));
}

/// Ruby handles a signal only when it next runs, and a dialog may stand for ever.
void interruptibly(FunctionRef<void()> wait) {
    struct sigaction plain{}, interrupt{}, terminate{};
    plain.sa_handler = SIG_DFL;
    sigaction(SIGINT, &plain, &interrupt);
    sigaction(SIGTERM, &plain, &terminate);
    wait();
    sigaction(SIGINT, &interrupt, nullptr);
    sigaction(SIGTERM, &terminate, nullptr);
}

/// Ends the process from inside a script, with the engine's files finished and the terminal given back.
[[noreturn]] void abandon(std::unique_ptr<rgss::Runtime>& runtime, const PlayOptions& options) {
    int code = runtime->engine().exit_code();
    try {
        save_capture(runtime->engine(), options);
    } catch (const Error& error) {
        Log().error(error.what());
        code = failed;
    }
    runtime.reset();
    std::fflush(nullptr);
    std::quick_exit(code);
}

bool has_window(const PlayOptions& options) {
    return options.engine.host.value_or(HostKind::Window) == HostKind::Window;
}

/// A run with a last frame has nobody to close a dialog.
bool is_attended(const PlayOptions& options) {
    return has_window(options) && !options.engine.last_frame && !options.capture_frame;
}

void meet(rgss::Player& player, const PlayOptions& options, const std::string& title) {
    if (has_window(options)) player.window_closing = window_closing;
    if (!is_attended(options)) return;
    player.show_message = [&title](const std::string& text) {
        interruptibly([&] { show_message_dialog(title, text); });
    };
}

int play(const RpgMakerGame& game, PlayOptions& options, std::string& title) {
    rgss::Launch launch = options.launch;
    launch.folder = game.folder;
    launch.ini = game.name + ".ini";
    const rgss::Ini ini = rgss::read_game_ini(launch);
    launch.version = rgss::version_of(launch, ini);
    const Settings settings = rgss::settings_of(launch, ini, {});
    title = settings.title;

    options.engine.files = launch.folder;
    options.engine.restartable = false;
    // Headless frames that nobody watches or measures reach the GPU only if they are read.
    options.host.rendered = options.engine.watch.value_or(false) || !options.engine.profile.empty();
    Pointer* pointer = nullptr;
    auto runtime = std::make_unique<rgss::Runtime>(launch, settings, [&](rgss::Runtime::MakeGame make_game) {
        options.engine.make_game = std::move(make_game);
        EngineOptions engine = engine_options(options, {});
        engine.make_host = [&pointer, make_host = engine.make_host](HostKind kind, const Settings& wanted) {
            std::unique_ptr<Host> host = make_host(kind, wanted);
            pointer = dynamic_cast<Pointer*>(host.get());
            return host;
        };
        return std::make_unique<Engine>(std::move(engine));
    });
    runtime->part<rgss::Mouse>().pointer = pointer;
    std::ignore = runtime->part<rgss::Paths>(); // while relative paths in the environment still hold
    fs::current_path(launch.folder);

    meet(runtime->part<rgss::Player>(), options, title);
    // The capture is taken before the scripts hear of the end, since they dispose of things on their way out.
    runtime->on_end = [&](bool last_word) {
        if (last_word) abandon(runtime, options);
        try {
            save_capture(runtime->engine(), options);
            options.capture.clear();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch)
            // It is tried again where no script can rescue the error.
        }
    };
    const int code = ruby::run_scripts(*runtime);
    save_capture(runtime->engine(), options);
    return code != 0 ? code : runtime->engine().exit_code();
}

int main(const std::string& name, std::vector<std::string> words) {
    // For `molt api --rgss`.
    if (words.size() == 2 && words[0] == "--api") return print(tools::rgss_reference(words[1], name));
    PlayOptions options{.path = ""};
    if (const auto code = parse_rgss_command(name, std::move(words), options)) return *code;
    // In a game's folder, this is a player's program, which may have no terminal to show an error in.
    const std::optional<RpgMakerGame> shipped = options.path.empty() ? game_beside(name) : std::nullopt;
    if (shipped && !options.engine.watch) options.engine.watch = false;
    const RpgMakerGame game = shipped ? *shipped : locate(options);
    make_absolute(options, game.folder);
    std::string title;
    try {
        return play(game, options, title);
    } catch (const Error& error) {
        const std::string report = ScriptError::from(error).report();
        Log().error(report);
        if (shipped && is_attended(options)) interruptibly([&] { show_error_dialog(title, report); });
        return failed;
    }
}

} // namespace
} // namespace molt::cli

/// Read by AddressSanitizer, where there is one. Ruby's collector looks for objects on the real stack, Ruby
/// gives each thread a signal stack of its own, and it frees little at the end.
// NOLINTNEXTLINE(bugprone-reserved-identifier, misc-use-internal-linkage)
extern "C" const char* __asan_default_options() {
    return "detect_stack_use_after_return=0:use_sigaltstack=0:detect_leaks=0";
}

int main(int count, char** words) {
    return molt::cli::run_program(count, words, molt::cli::main);
}
