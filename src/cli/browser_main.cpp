// The web engine's entry points, which web/player/engine.ts calls. An instance of the module plays one game.

#include "core/page_import.h"
#include "hosts/browser/host.h"
#include "lua/lua_game.h"
#include "runtime/engine.h"

#include <cstdio>
#include <unistd.h>

MOLT_PAGE_IMPORT(log_line) void page_log_line(molt::Log::Level level, const char* text, std::size_t size);
/// One of these two comes last, once the engine has gone.
MOLT_PAGE_IMPORT(game_quit) void page_game_quit(int code);
MOLT_PAGE_IMPORT(game_failed) void page_game_failed(const char* text, std::size_t size);
/// Begins a new list of what is wrong with a watched game.
MOLT_PAGE_IMPORT(clear_problems) void page_clear_problems();
MOLT_PAGE_IMPORT(add_problem) void page_add_problem(const char* text, std::size_t size, bool paused);

namespace molt::cli {
namespace {

struct Problem {
    std::string text;
    bool paused = false;

    friend bool operator==(const Problem&, const Problem&) = default;
};

std::unique_ptr<Engine> engine;
std::vector<Problem> reported;

void log_to_page(Log::Level level, std::string_view text) {
    page_log_line(level, text.data(), text.size());
}

void report_problems() {
    std::vector<Problem> problems;
    const Overlay& overlay = engine->overlay();
    if (overlay.error) problems.push_back({overlay.error->report(), true});
    for (const std::string_view refusal : overlay.refusals()) problems.push_back({std::string(refusal)});
    if (problems == reported) return;
    reported = std::move(problems);
    page_clear_problems();
    for (const Problem& problem : reported)
        page_add_problem(problem.text.data(), problem.text.size(), problem.paused);
}

void close_engine() {
    engine.reset();
    // The page is given whole lines, until it is told that no more is coming.
    std::fflush(nullptr);
    fsync(STDOUT_FILENO);
    fsync(STDERR_FILENO);
}

/// Runs `part`, which says whether the game goes on, and tells the page what came of it.
void run(FunctionRef<bool()> part) {
    std::string failure;
    try {
        if (part()) {
            report_problems();
            return;
        }
        const int code = engine->exit_code();
        close_engine();
        page_game_quit(code);
        return;
    } catch (const ScriptError& error) {
        failure = error.report();
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    } catch (const std::exception& error) {
        failure = error.what();
    }
    close_engine();
    page_game_failed(failure.data(), failure.size());
}

/// Takes a word, and the zero after it, off the front of `words`.
std::string next_word(const char*& words) {
    std::string word = words;
    words += word.size() + 1;
    return word;
}

EngineOptions read_options(const char* words, int argument_count, bool watch, double last_frame,
                           bool last_only) {
    EngineOptions options;
    options.files = next_word(words);
    std::string main = next_word(words), name = next_word(words), seed = next_word(words);
    options.replay = next_word(words);
    options.record = next_word(words);
    while (std::ssize(options.args) < argument_count) options.args.push_back(next_word(words));

    options.make_game = [main, name](Engine& owner) { return lua::make_game(owner, main, name); };
    std::function<std::int64_t()> frames_to_skip;
    if (last_only)
        frames_to_skip = [last_frame] {
            return static_cast<std::int64_t>(last_frame) - 1 - (engine ? engine->now().frame : 0);
        };
    options.make_host = [watch, frames_to_skip](HostKind, const Settings& settings) {
        return make_browser_host(settings, watch, frames_to_skip);
    };
    // Whichever host a game asks for, it gets the canvas. A counted run is silent and seeded, as headless.
    options.host = last_frame > 0 ? HostKind::Headless : HostKind::Window;
    options.watch = watch;
    if (!seed.empty()) options.seed = std::stoull(seed);
    if (last_frame > 0) options.last_frame = static_cast<std::int64_t>(last_frame);
    return options;
}

} // namespace

/// Runs the game's top level. `words` are its folder, main script, default id, seed, replay and recording,
/// of which the last three may be empty, and then its arguments, each with a zero after it.
MOLT_PAGE_EXPORT(molt_start)
void molt_start(const char* words, int argument_count, bool watch, double last_frame, bool last_only) {
    run([&] {
        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
        // Emscripten would answer a read with a dialog.
        if (!std::freopen("/dev/null", "r", stdin)) fail("the standard input can't be closed");
        engine = std::make_unique<Engine>(read_options(words, argument_count, watch, last_frame, last_only),
                                          Log(log_to_page));
        return true;
    });
}

MOLT_PAGE_EXPORT(molt_frame) void molt_frame(double elapsed) {
    run([&] { return engine->options().last_frame ? engine->step() : engine->frame(elapsed); });
}

/// As closing its window would.
MOLT_PAGE_EXPORT(molt_quit) void molt_quit() {
    run([] {
        engine->quit(0);
        return engine->step(false);
    });
}

} // namespace molt::cli
