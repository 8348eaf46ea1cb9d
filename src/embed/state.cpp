#include "embed/state.h"

#include "core/scoped.h"
#include "core/suggest.h"
#include "core/utf8.h"
#include "hosts/hosts.h"
#include "lua/lua_game.h"
#include "tools/game_location.h"

#include <cstdlib>

namespace molt::v1::detail {
namespace {

static_assert(static_cast<HostKind>(Host::Headless) == HostKind::Headless &&
              static_cast<HostKind>(Host::Terminal) == HostKind::Terminal);
static_assert(static_cast<LogLevel>(Log::Level::Warning) == LogLevel::Warning &&
              static_cast<LogLevel>(Log::Level::Error) == LogLevel::Error);

/// A program's game class, as the engine sees it.
class NativeGame final : public molt::Game {
public:
    NativeGame(v1::Game& game, Engine& engine, molt::Settings settings)
        : game_(game), engine_(engine), settings_(std::move(settings)) {}

    molt::Settings load() override { return settings_; }
    void init() override { game_.init(engine_); }
    void update(double dt) override { game_.update(engine_, dt); }
    void draw(double alpha) override { game_.draw(engine_, alpha); }
    bool running() override { return game_.running(); }
    void quit() override { game_.quit(engine_); }
    Reload reload(std::span<const std::string>) override { return {settings_}; }

private:
    v1::Game& game_;
    Engine& engine_;
    molt::Settings settings_;
};

std::optional<gpu::Backend> backend_of(std::string_view name) {
    if (const char* variable = std::getenv("MOLT_BACKEND"); name.empty() && variable) name = variable;
    if (name.empty()) return std::nullopt;
    const auto* found = std::ranges::find(gpu::backend_names, name);
    if (found == gpu::backend_names.end())
        fail("backend must be {}, not \"{}\"", quoted_list(gpu::backend_names), name);
    return static_cast<gpu::Backend>(found - gpu::backend_names.begin());
}

HostOptions host_options(const Options& options) {
    HostOptions host{.pixel_ratio = options.pixel_ratio};
    if (host.pixel_ratio && !(*host.pixel_ratio >= 0.1f && *host.pixel_ratio <= 16))
        fail("pixel_ratio must be from 0.1 to 16, not {}", *host.pixel_ratio);
    if (!options.size) return host;
    const auto [width, height] = *options.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_image_side)
        fail("each side of size must be from 1 to {}, and this is {}×{}", max_image_side, width, height);
    host.size = molt::Size{width, height};
    return host;
}

EngineOptions engine_options(const Options& options) {
    if (options.frames && *options.frames < 1) fail("frames must be 1 or more, not {}", *options.frames);
    EngineOptions engine{.args = options.args,
                         .backend = backend_of(options.backend),
                         .watch = options.watch,
                         .seed = options.seed,
                         .last_frame = options.frames,
                         .record = options.record,
                         .replay = options.replay};
    if (options.host) engine.host = static_cast<HostKind>(*options.host);
    engine.make_host = [host = host_options(options)](HostKind kind, const molt::Settings& settings) {
        return make_host(kind, host, settings);
    };
    return engine;
}

Log log_of(const Options& options) {
    if (!options.log) return {};
    return Log([sink = options.log](Log::Level level, std::string_view text) {
        try {
            sink(static_cast<LogLevel>(level), text);
        } catch (...) { // messages come from destructors and from under Lua, too
            Log().write(level, text);
        }
    });
}

} // namespace

State::~State() {
    if (busy_) { // the frame would go on in freed memory, and a destructor can't throw
        Log().error("an engine was destroyed by its own game; call quit, and destroy it between frames");
        std::abort();
    }
    busy_ = true;
    // Lua's finalisers are still to run, and what the functions refer to may be gone by now.
    for (Function& function : functions) function.body = [](Call&) { fail("the engine is being destroyed"); };
}

void State::choose_game(EngineOptions& options) {
    if (!game_) {
        if (path_.empty()) fail("the game's path is empty; \".\" is the current folder");
        const tools::GameLocation location = tools::locate_game(to_utf8(path_));
        options.files = location.files;
        options.make_game = [this, location](molt::Engine& engine) {
            live_ = &engine;
            location.prepare(engine);
            return lua::make_game(engine, location.main, location.name, nullptr, &functions);
        };
        return;
    }
    const Settings given = game_->settings();
    const molt::Settings settings{
        .title = given.title, .width = given.width, .height = given.height, .rate = given.rate};
    settings.check();
    if (!given.files.empty()) options.files = tools::locate(to_utf8(given.files));
    options.make_game = [this, settings](molt::Engine& engine) {
        live_ = &engine;
        return std::make_unique<NativeGame>(*game_, owner_, settings);
    };
}

void State::start() {
    phase_ = Phase::Running;
    EngineOptions options = engine_options(options_);
    choose_game(options);
    leave_signals_alone();
    engine_ = std::make_unique<molt::Engine>(std::move(options), log_of(options_));
    if (early_quit_) engine_->quit(*early_quit_);
}

void State::quit(int code) {
    if (live_)
        live_->quit(code);
    else if (!early_quit_)
        early_quit_ = code;
}

bool State::play(FunctionRef<bool(molt::Engine&)> frames) {
    refuse_if_busy();
    if (phase_ == Phase::Ended || phase_ == Phase::Failed) return false;
    const Scoped busy(busy_, true);
    try {
        const bool more = translated([&] {
            if (!engine_) start();
            return frames(*engine_);
        });
        if (!more) phase_ = Phase::Ended;
        return more;
    } catch (...) {
        phase_ = Phase::Failed;
        live_ = engine_.get();
        throw;
    }
}

void State::refuse_if_busy() const {
    if (busy_) throw Error("an engine can't be stepped or captured by its own game; do that between frames");
}

molt::Engine& State::engine() const {
    if (live_) return *live_;
    throw Error(failed() ? "the game failed to start"
                         : "the engine hasn't started; call start or step first");
}

molt::Engine& State::engine_between_frames() const {
    refuse_if_busy();
    if (failed()) throw Error("the game has failed, so it has no picture");
    return engine();
}

} // namespace molt::v1::detail
