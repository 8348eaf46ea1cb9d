#include "tools/testing/runner.h"

#include "core/stopwatch.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "lua/lua_game.h"
#include "lua/testing/outline.h"
#include "lua/testing/trial.h"
#include "runtime/engine.h"
#include "runtime/journal/storage.h"
#include "tools/game_location.h"
#include "tools/haxe/project.h"
#include "tools/testing/goldens.h"
#include "tools/testing/report.h"

#include <ranges>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

using Saves = std::vector<Entry::DataFile>;

/// Has no screen and nobody looking, so a frame is rendered only if it is captured.
class TestHost final : public Host {
public:
    TestHost(const api::TestOptions& options, const Settings& settings)
        : display_{.points = {static_cast<float>(options.width.value_or(settings.width)),
                              static_cast<float>(options.height.value_or(settings.height))},
                   .pixel_ratio = options.pixel_ratio,
                   .visible = false} {}

    void configure(const Settings&) override {}
    void poll(Events&) override {}
    [[nodiscard]] Display display() const override { return display_; }

private:
    Display display_;
};

/// What a test prints and logs, in order.
class Output {
public:
    Output() {
        if (!file_) fail("can't make a temporary file for a test's output");
    }

    [[nodiscard]] std::FILE* file() const { return file_.get(); }

    [[nodiscard]] Log log() const {
        return Log([file = file()](Log::Level level, std::string_view text) {
            // An error may be Molt's last word, so it can't wait for the report.
            if (level == Log::Level::Error) Log().error(text);
            const std::string line =
                fmt("molt: {}{}\n", level == Log::Level::Warning ? "warning: " : "", text);
            std::fwrite(line.data(), 1, line.size(), file);
        });
    }

    /// The end of it, if there is a lot.
    [[nodiscard]] std::string text() const {
        constexpr long most = 16 << 10;
        std::fseek(file(), 0, SEEK_END);
        const long size = std::max(std::ftell(file()), 0L), skipped = std::max(size - most, 0L);
        std::string tail(static_cast<std::size_t>(size - skipped), '\0');
        std::fseek(file(), skipped, SEEK_SET);
        tail.resize(std::fread(tail.data(), 1, tail.size(), file()));
        return skipped > 0 ? fmt("({} bytes are left out)\n{}", skipped, tail) : tail;
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::unique_ptr<std::FILE, Close> file_{std::tmpfile()};
};

void show(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

/// Without a traceback that has only the line which the message names.
std::string brief_report(ScriptError error) {
    const std::string_view message = error.what(), place = message.substr(0, message.find(' '));
    const auto scripts = [](const auto& line) {
        const std::string_view text(line.begin(), line.end());
        return text.find(".lua:") != std::string_view::npos || text.find(".hx:") != std::string_view::npos;
    };
    if (std::ranges::count_if(std::views::split(error.traceback, '\n'), scripts) == 1 &&
        error.traceback.find(fmt("  {} in ", place)) != std::string::npos)
        error.traceback.clear();
    return error.report();
}

class Runner {
public:
    Runner(const TestRequest& request, GameLocation game)
        : request_(request), game_(std::move(game)), goldens_(game_.files, request.update) {}

    void run_file(const std::string& file) {
        const lua::Outline outline = outline_of(file);
        if (!outline.has_code) return;
        TestResult whole{file};
        const std::vector<lua::Trial::Test> tests = run(whole, {});
        if (tests.empty() && !whole.failure) whole.failure = outline.uncalled_test;
        // A file that breaks may have been about to declare the very test that the filter asks for.
        const bool hides_tests = whole.failure && (!tests.empty() || outline.mentions_tests);
        if (hides_tests || (tests.empty() && wanted(whole))) report(std::move(whole));
        if (hides_tests) return;
        for (const auto& [name, options] : tests) {
            TestResult result{file, name};
            if (!wanted(result)) continue;
            run(result, options);
            report(std::move(result));
        }
    }

    std::vector<TestResult> results;

private:
    [[nodiscard]] bool wanted(const TestResult& test) const {
        return test.title().find(request_.filter) != std::string::npos;
    }

    [[nodiscard]] lua::Outline outline_of(const std::string& file) const {
        try {
            return lua::Outline::of(file, read_file(game_.files / to_path(file)));
        } catch (const Error&) {
            return {}; // running it will say why
        }
    }

    /// Fills in `result`, which names what to run. Returns the tests that the file declared.
    std::vector<lua::Trial::Test> run(TestResult& result, const api::TestOptions& options) {
        const Stopwatch stopwatch;
        const Output output;
        lua::Trial trial{.file = result.file, .frame_limit = options.frame_limit, .output = output.file()};
        if (!result.name.empty()) trial.test = result.name;
        trial.check_screen = [&](const Pixels& frame, std::string_view name,
                                 const api::ScreenOptions& limits) {
            if (!wanted(result)) return;
            if (auto written = goldens_.check(frame, name, limits))
                result.written.push_back(std::move(*written));
        };
        try {
            Saves saves;
            for (const bool before : {true, false}) {
                if (before && !options.before) continue;
                trial.before = before;
                trial.declared.clear();
                Engine engine(engine_options(trial, options, saves), output.log());
                trial.run();
                if (before) saves = engine.storage().isolated_files();
            }
        } catch (const Error& error) {
            result.failure = brief_report(ScriptError::from(error));
        }
        result.output = output.text();
        result.seconds = stopwatch.seconds();
        return std::move(trial.declared);
    }

    [[nodiscard]] EngineOptions engine_options(lua::Trial& trial, const api::TestOptions& options,
                                               const Saves& saves) const {
        const auto make_game = [&](Engine& engine) {
            for (const Entry::DataFile& file : saves) engine.storage().give(file);
            game_.prepare(engine);
            return lua::make_game(engine, game_.main, game_.name, &trial);
        };
        const auto make_host = [&](HostKind, const Settings& settings) {
            return std::make_unique<TestHost>(options, settings);
        };
        return {.files = game_.files,
                .args = options.args,
                .make_game = make_game,
                .make_host = make_host,
                .host = HostKind::Headless,
                .backend = request_.backend,
                .seed = static_cast<std::uint64_t>(options.seed),
                .fresh_data = true};
    }

    void report(TestResult result) {
        show(as_text(result, request_.verbose));
        results.push_back(std::move(result));
    }

    const TestRequest& request_;
    GameLocation game_;
    Goldens goldens_;
};

struct Suite {
    fs::path game;
    std::vector<std::string> files;
};

Suite find_suite(const std::string& given) {
    const fs::path path = locate(given);
    if (is_rpg_maker_game(path))
        fail("{} is an RPG Maker game, and `molt test` is for Lua games; `molt run --headless --script "
             "FILE.rb` runs a check of your own in it",
             given);
    std::error_code error;
    const auto is_game = [&](const fs::path& folder) {
        return fs::exists(folder / "main.lua", error) || haxe::find_hxml(folder);
    };
    const bool one_file = path.extension() == ".lua" && !fs::is_directory(path, error);
    const fs::path folder = one_file ? path.parent_path() : path;
    const bool in_tests = folder.filename() == "tests" && is_game(folder.parent_path());
    if (!in_tests && (one_file || !is_game(folder)))
        fail("{} is neither a game's folder, with a main.lua or an .hxml, nor a .lua file in a game's tests/",
             given);

    Suite suite{in_tests ? folder.parent_path() : folder};
    if (one_file) return {suite.game, {"tests/" + to_utf8(path.filename())}};
    Files files;
    files.mount(suite.game);
    for (const std::string& name : files.list("tests"))
        if (name.ends_with(".lua") && !name.starts_with('.')) suite.files.push_back("tests/" + name);
    return suite;
}

} // namespace

bool run_tests(const TestRequest& request) {
    const Suite suite = find_suite(request.path);
    Runner runner(request, locate_game(to_utf8(suite.game)));
    for (const std::string& file : suite.files) runner.run_file(file);
    if (!runner.results.empty()) show(summary(runner.results));
    if (!request.junit.empty()) write_file(request.junit, as_junit(runner.results));
    if (suite.files.empty()) fail("no tests found: {} has no .lua file", to_utf8(suite.game / "tests"));
    if (runner.results.empty() && request.filter.empty())
        fail("no tests found: there is no code in {}",
             suite.files.size() == 1 ? suite.files[0] : "tests/*.lua");
    if (runner.results.empty()) fail("no test has \"{}\" in its file's name or its own", request.filter);
    return std::ranges::none_of(runner.results,
                                [](const TestResult& result) { return result.failure.has_value(); });
}

} // namespace molt::tools
