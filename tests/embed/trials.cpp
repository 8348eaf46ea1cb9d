// Programs that embed Molt, for tests/test_embed.py: `trials NAME ARGS...`, run in a game's folder.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>
#include <map>
#include <molt/molt.h>
#include <numeric>
#include <thread>

namespace {

using Words = std::vector<std::string>;

molt::Options headless() {
    return {.host = molt::Host::Headless};
}

void say(const auto&... parts) {
    (std::cout << ... << parts) << '\n' << std::flush;
}

/// Says what `body` throws.
void refused(const std::function<void()>& body) {
    try {
        body();
        say("accepted");
    } catch (const molt::Error& error) {
        say(error.what());
    }
}

void add_functions(molt::Engine& engine) {
    engine.add("divide(a, b) -> quotient, remainder", "Divides <whole>\nnumbers.", [](int a, int b) {
        if (b == 0) throw std::domain_error("b is zero");
        return std::tuple(a / b, a % b);
    });
    engine.add("greet",
               [](const std::optional<std::string>& name) { return "hello " + name.value_or("you"); });
    engine.add("sums(rows) -> sums", [](const std::vector<std::vector<double>>& rows) {
        std::vector<double> sums;
        sums.reserve(rows.size());
        for (const auto& row : rows) sums.push_back(std::accumulate(row.begin(), row.end(), 0.0));
        return sums;
    });
    engine.add("maybe",
               [](bool give, std::uint8_t byte) { return give ? std::optional(byte) : std::nullopt; });
    engine.add("half", [](float x) noexcept { return x / 2; });
    engine.add("name", []() -> const char* { return "trials"; });
    engine.add_action("count", [total = std::make_unique<int>(0)]() mutable { return ++*total; });
    engine.add("throw_int", [] { throw 7; }); // NOLINT(bugprone-std-exception-baseclass)
    engine.add("huge", [] { return std::uint64_t{1} << 63; });
    engine.add("step", [&engine] { engine.step(); });
    engine.add("frame", [&engine] { return engine.frame(); });
}

int play(const Words& words) {
    molt::Options options{.host = molt::Host::Headless, .size = {{32, 16}}, .seed = 5, .args = words};
    if (words == Words{"window"}) options.host = molt::Host::Window;
    options.watch = words == Words{"window"};
    if (!options.watch) options.frames = 3;
    options.log = [](molt::LogLevel level, std::string_view text) {
        say("log ", static_cast<int>(level), ' ', text);
    };
    molt::Engine engine(".", options);
    add_functions(engine);
    try {
        return engine.run();
    } catch (const molt::ScriptError& error) {
        say("message: ", error.message(), "\ntraceback: ", error.traceback(), "\nwhat: ", error.what());
        say("then: ", engine.step(), ' ', engine.exit_code());
        return 0;
    }
}

int api(const Words& words) {
    molt::Engine engine("no game is needed");
    add_functions(engine);
    std::cout << engine.api(static_cast<molt::ApiFormat>(std::stoi(words.at(0))));
    return 0;
}

int misuse(const Words&) {
    molt::Engine engine(".", headless());
    const auto add = [&](const char* signature) { refused([&] { engine.add(signature, [](int) {}); }); };
    for (const char* signature : {"f", "f", "a.b", "end", "g(a, b)", "g(a) -> b"}) add(signature);
    refused([&] { engine.add("g", static_cast<void (*)()>(nullptr)); });
    refused([&] { engine.add("g", std::function<int(int)>()); });
    refused([&] { engine.add("g", "caf\xe9", [] {}); });
    refused([&] { (void)engine.capture(); });
    engine.step();
    add("late");
    refused([&] { engine.advance(-1); });
    refused([&] { engine.gfx().rect(0, 0, 1, 1); });
    refused([&] { (void)engine.input().down("lefft"); });
    refused([&] { (void)engine.capture().at(640, 0); });
    refused([] { molt::Engine("", headless()).start(); });
    refused([] { molt::Engine("nowhere", headless()).start(); });
    refused([] { molt::Engine(".", {.size = {{0, 5}}}).start(); });
    refused([] { molt::Engine(".").start(); });
    return 0;
}

/// Says what each signature comes to for a function with two parameters and a result.
int signatures(const Words& words) {
    for (const std::string& signature : words) {
        molt::Engine engine(".");
        try {
            engine.add(signature, [](int a, int b) { return a + b; });
            const std::string stubs = engine.api(molt::ApiFormat::Lua);
            std::string last = stubs.substr(stubs.rfind("---@return"));
            std::ranges::replace(last, '\n', ' ');
            say(last);
        } catch (const molt::Error& error) {
            say(error.what());
        }
    }
    return 0;
}

/// Lets the game call `molt.app.destroy` and `step`, with a log that throws.
int destroy(const Words&) {
    molt::Options options{.host = molt::Host::Headless, .watch = true};
    options.log = [](molt::LogLevel, std::string_view) { throw std::runtime_error("no room"); };
    auto engine = std::make_unique<molt::Engine>(".", options);
    engine->add("destroy", [&] { engine.reset(); });
    engine->add("step", [&] { engine->step(); });
    engine->step();
    engine.reset();
    return 0;
}

struct Farewell : molt::Game {
    void quit(molt::Engine& engine) override { say("quit at ", engine.frame()); }
};

/// Quits before the start, between frames, after the end and after a failed start.
int quits(const Words&) {
    Farewell game;
    for (int steps = 0; steps < 2; ++steps) {
        molt::Engine engine(game, headless());
        if (steps > 0) engine.step();
        engine.quit(3);
        engine.quit(4);
        say(engine.run());
        engine.quit(5);
        say(engine.step(), ' ', engine.run());
    }
    molt::Engine failed("nowhere", headless());
    refused([&] { failed.start(); });
    failed.quit(3);
    say(failed.run());
    return 0;
}

/// Says how many threads and descriptors there are after each of many engines, some of which fail.
int many(const Words&) {
    const auto count = [](const char* folder) {
        return std::distance(std::filesystem::directory_iterator(folder), {});
    };
    for (int i = 0; i < 20; ++i) {
        try {
            molt::Engine engine(".", {.host = molt::Host::Headless, .watch = i % 2 == 0});
            engine.add("fails", [i] { return i % 3 == 1; });
            engine.step();
            if (i % 10 == 0) (void)engine.capture();
        } catch (const molt::ScriptError&) {
            continue;
        }
        say(count("/proc/self/task"), ' ', count("/proc/self/fd"));
    }
    return 0;
}

struct Shapes : molt::Game {
    int inits = 0, updates = 0;

    [[nodiscard]] molt::Settings settings() const override {
        return {.width = 160, .height = 40, .rate = 10, .files = "."};
    }
    void init(molt::Engine&) override { ++inits; }
    void update(molt::Engine&, double) override { ++updates; }
    void draw(molt::Engine& engine, double) override {
        const molt::Gfx gfx = engine.gfx();
        gfx.clear(0x000080);
        gfx.rect(0, 0, 20, 20, 0xff0000);
        gfx.circle(40, 10, 10, {0, 255, 0});
        gfx.line(60, 10, 80, 10, 4, 0x00ffff);
        gfx.sprite("dot.svg", 100, 10, {.scale_x = 2});
        gfx.text("H", 160, 0, {.size = 32, .color = 0xffff00, .align = molt::Align::Right});
    }
    [[nodiscard]] bool running() const override { return updates < 5; }
};

int shapes(const Words&) {
    Shapes game;
    molt::Engine engine(game, headless());
    const int code = engine.run();
    say(code, ' ', game.inits, ' ', game.updates, ' ', engine.frame(), ' ', engine.time());
    engine.capture().save_png("../capture.png");
    return 0;
}

/// Ends at a key, and throws if asked to.
struct Cells : molt::Game {
    bool throws = false;

    void init(molt::Engine& engine) override {
        engine.term().box(0, 0, 6, 3);
        engine.term().print(1, 1, "cell", {.bold = true});
    }
    void update(molt::Engine& engine, double) override {
        if (engine.input().pressed("q")) engine.quit(3);
    }
    void draw(molt::Engine&, double) override {
        if (throws) throw std::out_of_range("the game's own");
    }
};

int cells(const Words& words) {
    Cells game;
    if (!words.empty()) return molt::Engine(game, {.host = molt::Host::Terminal}).run();
    molt::Engine engine(game, headless());
    engine.step();
    say(engine.term().size().width, ' ', engine.term().size().height, '\n', engine.term().text());
    game.throws = true;
    try {
        engine.step();
    } catch (const std::out_of_range& error) {
        say("caught ", error.what());
    }
    return 0;
}

/// Plays the game twice over, and ends the first engine from within the second's `draw`.
int two(const Words& words) {
    const auto make = [&](const char* name) {
        molt::Options options = headless();
        options.args = {name};
        options.backend = words.at(0);
        return std::make_unique<molt::Engine>(".", options);
    };
    auto first = make("first");
    const auto second = make("second"), alone = make("second");
    first->add("meanwhile", [] {});
    alone->add("meanwhile", [] {});
    second->add("meanwhile", [&] { first.reset(); });
    while (first && first->step()) {
        if (first->frame() == 2) first->capture().save_png("../first.png");
        second->step();
    }
    while (second->frame() < 6) second->step();
    while (alone->frame() < 6) alone->step();
    second->capture().save_png("../capture.png");
    say(first == nullptr, ' ', second->capture().data == alone->capture().data);
    return 0;
}

int windows(const Words&) {
    std::map<std::string, molt::Engine> engines;
    for (const char* name : {"first", "second"})
        engines.try_emplace(name, ".", molt::Options{.args = {name}});
    while (!engines.empty()) {
        for (auto each = engines.begin(); each != engines.end();) {
            const std::string name = each->first;
            if (each->second.step()) {
                ++each;
                continue;
            }
            each = engines.erase(each);
            say(name, " ended");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return 0;
}

volatile std::sig_atomic_t heard = 0;

int signals(const Words&) {
    std::signal(SIGURG, [](int) { heard = 1; });
    molt::Engine engine(".", headless());
    engine.step();
    std::raise(SIGURG);
    say("heard ", static_cast<int>(heard));
    std::raise(SIGTERM);
    return 0;
}

} // namespace

int main(int count, char** words) try {
    const std::map<std::string_view, int (*)(const Words&)> trials{
        {"play", play},       {"api", api},         {"misuse", misuse},
        {"shapes", shapes},   {"cells", cells},     {"two", two},
        {"windows", windows}, {"signals", signals}, {"signatures", signatures},
        {"destroy", destroy}, {"quits", quits},     {"many", many}};
    return trials.at(words[1])({words + 2, words + count});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
