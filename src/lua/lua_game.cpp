#include "lua/lua_game.h"

#include "core/profiler.h"
#include "core/scoped.h"
#include "lua/bindings.h"
#include "lua/collector.h"
#include "lua/compile.h"
#include "lua/components.h"
#include "lua/convert.h"
#include "lua/errors.h"
#include "lua/game_table.h"
#include "lua/generated.h"
#include "lua/library/finalizers.h"
#include "lua/modules.h"
#include "lua/reload/bytecode.h"
#include "lua/save/saves.h"
#include "lua/tasks.h"
#include "lua/testing/tester.h"
#include "lua/watches.h"
#include "lua/zones.h"
#include "runtime/engine.h"

#include <ranges>

namespace molt::lua {
namespace {

constexpr double warning_seconds = 10;
constexpr std::size_t most_reported = 12;
constexpr int collector_steps = 32;

int index_table(lua_State* L) {
    lua_gettable(L, 1);
    return 1;
}

/// What a function does, apart from where it stands in its file.
std::string code_of(const Proto& proto) {
    std::string code = proto.code;
    for (const Proto::Constant& constant : proto.constants) code += constant.bytes + '\0';
    for (const Proto::Upvalue& upvalue : proto.upvalues) code += upvalue.name + '\0';
    for (const Proto& child : proto.children) code += code_of(child);
    return code;
}

class LuaGame final : public Game {
public:
    LuaGame(Engine& engine, std::string main_path, std::string default_id, Trial* trial,
            const AppFunctions* app)
        : engine_(engine), main_path_(std::move(main_path)), defaults_{.id = std::move(default_id)},
          vm_(engine), reloader_(engine.watching() ? std::make_unique<Reloader>(vm_) : nullptr),
          tester_(vm_, modules_, trial) {
        bind_api(vm_, tasks_, [this](lua_State*, std::string_view signature) { provide(signature); });
        if (app) bind_app(vm_, *app);
        components_.learn_kinds();
        if (trial)
            trial->run = [this] {
                init();
                inited_for_test_ = true;
                tester_.run();
            };
    }
    ~LuaGame() override { vm_.close(); }

    Settings load() override {
        const std::string foreseen_id = foresee().id;
        run([&] { modules_.load_main(main_path_); });
        if (read_settings().id != foreseen_id && saves_.used())
            fail("{}: a top level used a save before the game's id was known; write it as plain text in the "
                 "game's table, as in id = \"{}\", or use saves from init on",
                 main_path_, settings_.id);
        return settings_;
    }

    void init() override {
        if (inited_for_test_) return;
        call("init");
        start_main();
    }

    void update(double dt) override {
        call("update", dt);
        run([&] { tasks_.step(); });
        run([&] {
            const Vm::Timed timed(vm_);
            run_finalizers(L);
        });
        if (reloader_) reloader_->release_unused();
        if (!stale_.empty()) show_stale_tasks();
        // Full cycles, a little each frame: what is garbage now may already be marked in the cycle under way.
        for (int step = 0; step < collector_steps && cycles_wanted_ > 0; ++step)
            if (collector_.time([&] { return lua_gc(L, LUA_GCSTEP, std::size_t{0}); }) == 1) --cycles_wanted_;
    }

    void draw(double alpha) override {
        const Scoped drawing(repeatable_.drawing, true);
        call("draw", alpha);
    }

    void call_back(FunctionRef<void()> body, bool drawing) override {
        const Scoped in_draw(repeatable_.drawing, drawing);
        run(body);
    }

    bool running() override { return call("running"); }
    void quit() override { call("quit"); }
    void reloaded(const std::string& path) override { call("reloaded", std::string_view(path)); }
    [[nodiscard]] std::uint32_t random_mark() const override { return repeatable_.random_mark(); }
    [[nodiscard]] ScriptMemory memory() const override { return {vm_.bytes(), collector_.seconds()}; }
    void collect_garbage() override { cycles_wanted_ = 2; }

    Reload reload(std::span<const std::string> paths) override {
        const std::set<std::string> saved(paths.begin(), paths.end());
        std::erase_if(unapplied_, [&](const std::string& path) { return !engine_.files().exists(path); });
        unapplied_.insert(saved.begin(), saved.end());
        Reload result;
        result.error = apply(std::set(unapplied_), result.applied);
        // A file that was left broken earlier shouldn't hold up this save, which may even stop using it.
        if (result.error && saved != unapplied_ && !apply(saved, result.applied)) {
            std::erase_if(unapplied_, [&](const std::string& path) { return !reloader_->in_use(path); });
            if (unapplied_.empty()) result.error.reset();
        }
        result.settings = settings_;
        return result;
    }

    void restart_stale_code() override {
        for (const auto& task : tasks_.all())
            if (!stale_frame(*task).empty()) tasks_.restart(*task);
    }

private:
    void provide(std::string_view signature) {
        const std::string_view name = api::Names(signature).call;
        if (name == "molt.once")
            set_method<&Modules::once>(L, signature, modules_);
        else if (name == "files.data")
            set_method<&Modules::data>(L, signature, modules_);
        else if (name == "molt.task")
            set_method<&Tasks::task>(L, signature, tasks_);
        else if (name == "molt.next_frame")
            set_method<&Tasks::next_frame>(L, signature, tasks_);
        else if (name == "molt.wait")
            set_method<&Tasks::wait>(L, signature, tasks_);
        else if (name == "molt.restart_task")
            set_method<&Tasks::restart_task>(L, signature, tasks_);
        else if (name == "molt.stop_task")
            set_method<&Tasks::stop_task>(L, signature, tasks_);
        else if (name == "debug.watch")
            set_method<&Watches::watch>(L, signature, watches_);
        else if (name == "profile.zone")
            provide_zone(L, signature);
        else if (!components_.provide(signature) && !saves_.provide(signature) && !tester_.provide(signature))
            throw std::logic_error(fmt("Lua doesn't provide {}", name));
    }

    /// Once a script has called os.exit, nothing more of it runs.
    void run(const auto& body) {
        const StackGuard guard(L);
        try {
            if (!exited_) body();
        } catch (const Exit&) {
            exited_ = true;
        }
        collector_.after_step();
    }

    /// Pushes a callback, unless the game has none by that name. The game's table may inherit it.
    bool push_callback(const char* name) {
        Modules::push_main(L);
        if (!lua_istable(L, -1)) return false;
        if (raw_field(L, -1, name) == LUA_TNIL && lua_getmetatable(L, -2)) {
            lua_pushcfunction(L, index_table);
            lua_pushvalue(L, -4);
            lua_pushstring(L, name);
            vm_.call(L, 2, 1);
        }
        if (!lua_toboolean(L, -1)) return false;
        if (!callable(L))
            fail("{}: game.{} is a callback, but has been set to a {}; keep that under another name",
                 main_path_, name, luaL_typename(L, -1));
        return true;
    }

    /// Returns false only if the callback does.
    bool call(const char* name, const auto&... arguments) {
        bool result = true;
        run([&] {
            if (!push_callback(name)) return;
            const Profiler::Zone zone(engine_.profiler(),
                                      engine_.profiler().active() ? fmt("game.{}", name) : "");
            (push_value(L, arguments), ...);
            vm_.call(L, sizeof...(arguments), 1);
            result = lua_isnil(L, -1) || lua_toboolean(L, -1);
        });
        return result;
    }

    void start_main() {
        run([&] {
            if (push_callback("main")) tasks_.declare(L, "main").ends_game = true;
        });
    }

    void use(const Settings& settings) {
        sandbox_.configure(settings);
        vm_.set_time_limit(settings.time_limit);
    }

    Settings foresee() {
        Settings foreseen = foresee_settings(script_text(engine_.files().read(main_path_)), defaults_);
        use(foreseen);
        return foreseen;
    }

    Settings read_settings() {
        Modules::push_main(L);
        settings_ = read_game_table(L, main_path_, vm_.source_of(main_path_), defaults_, engine_.log());
        use(settings_);
        return settings_;
    }

    /// Returns the error that kept the saves from applying, if one did.
    std::optional<ScriptError> apply(const std::set<std::string>& paths, std::vector<std::string>& applied) {
        const std::string init_before = code_of_init();
        engine_.top_level().begin_reload();
        Reloader::Report report;
        try {
            if (paths.contains(main_path_)) foresee();
            const auto reload = [&] { report = reloader_->reload(paths, [&] { read_settings(); }); };
            run([&] { sandbox_.keeping_default_files(reload); });
        } catch (const Error& error) {
            engine_.top_level().end_reload(false);
            use(settings_);
            return ScriptError::from(error);
        }
        engine_.top_level().end_reload(true);
        for (const std::string& path : paths) {
            unapplied_.erase(path);
            std::vector<std::string> edited =
                edited_files(path, path == main_path_ ? vm_.source_of(path) : "");
            applied.insert(applied.end(), edited.begin(), edited.end());
        }
        watches_.edited();
        start_main();
        tasks_.restart_failed();
        tell(report);
        if (const std::string now = code_of_init(); !now.empty() && now != init_before) tell_of_init();
        show_stale_tasks();
        return std::nullopt;
    }

    /// "" unless the game's table has a Lua function by that name.
    std::string code_of_init() {
        const StackGuard guard(L);
        Modules::push_main(L);
        if (!lua_istable(L, -1) || raw_field(L, -1, "init") != LUA_TFUNCTION || lua_iscfunction(L, -1))
            return {};
        return code_of(read_proto(L));
    }

    void tell_of_init() {
        const std::string text = "init runs only at the start; F5 restarts the game with your edit to it";
        engine_.log().info(text);
        engine_.overlay().notify("/init", Overlay::Tone::Warning, text, warning_seconds);
    }

    void tell(const Reloader::Report& report) {
        const std::vector<std::string>& overwritten = report.overwritten;
        for (std::size_t i = 0; i < std::min(overwritten.size(), most_reported); ++i)
            engine_.log().info(overwritten[i]);
        if (overwritten.size() > most_reported)
            engine_.log().info(
                fmt("the edit overwrites {} more running values", overwritten.size() - most_reported));

        std::set<std::string> warnings(report.warnings.begin(), report.warnings.end());
        for (lua_State* thread : report.stale_coroutines)
            if (!tasks_.owns(thread))
                warnings.insert(edited_frame(reloader_->sources(), thread) +
                                ": a coroutine is suspended in a function that was edited, and finishes it "
                                "on the old code");
        std::string all;
        for (const std::string& warning : warnings | std::views::take(most_reported)) {
            engine_.log().warn(warning);
            all += (all.empty() ? "" : "\n") + warning;
        }
        engine_.overlay().clear("/old code");
        if (!all.empty()) engine_.overlay().notify("/old code", Overlay::Tone::Warning, all, warning_seconds);
    }

    std::string stale_frame(const Tasks::Task& task) const {
        const bool waiting = reloader_ && task.state == Tasks::Task::State::Suspended;
        return waiting ? edited_frame(reloader_->sources(), task.thread) : "";
    }

    /// Keeps a notice up for as long as some task is inside a function that has been edited.
    void show_stale_tasks() {
        std::set<std::string> stale;
        std::string notice;
        for (const auto& task : tasks_.all()) {
            const std::string frame = stale_frame(*task);
            if (frame.empty()) continue;
            stale.insert(task->name);
            if (stale.size() > most_reported) continue;
            const std::string line =
                fmt("{}: task \"{}\" is inside a function that was edited, and stays on the old code "
                    "until that returns; F6 or molt.restart_task restarts it",
                    frame, task->name);
            if (!stale_.contains(task->name)) engine_.log().warn(line);
            notice += (notice.empty() ? "" : "\n") + line;
        }
        stale_ = std::move(stale);
        engine_.overlay().clear("/stale tasks");
        if (!notice.empty()) engine_.overlay().notify("/stale tasks", Overlay::Tone::Warning, notice);
    }

    Engine& engine_;
    std::string main_path_;
    Settings defaults_, settings_;
    Vm vm_;
    lua_State* L = vm_.state();
    Collector collector_{vm_};
    std::unique_ptr<Reloader> reloader_;
    Repeatable repeatable_{vm_};
    Sandbox sandbox_{vm_};
    Modules modules_{vm_, repeatable_, sandbox_, reloader_.get()};
    Tasks tasks_{vm_};
    Components components_{vm_};
    Watches watches_{vm_};
    Saves saves_{vm_, sandbox_};
    Tester tester_;
    std::set<std::string> unapplied_; ///< Saves that a reload has refused so far.
    std::set<std::string> stale_;     ///< The names of the tasks that the notice is about.
    int cycles_wanted_ = 0;
    bool exited_ = false;
    bool inited_for_test_ = false; ///< A test starts after `init`, but before the engine's first frame.
};

} // namespace

std::unique_ptr<Game> make_game(Engine& engine, std::string main_path, std::string default_id, Trial* trial,
                                const AppFunctions* app) {
    return std::make_unique<LuaGame>(engine, std::move(main_path), std::move(default_id), trial, app);
}

} // namespace molt::lua
