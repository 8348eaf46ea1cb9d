#include "runtime/engine.h"

#include "core/scoped.h"
#include "core/stopwatch.h"
#include "draw/passes/services.h"
#include "runtime/screen.h"
#include "world/actors/pictures.h"
#include "world/space.h"
#include "world/physics/bodies3d.h"
#include "world/stage.h"

#include <random>

namespace molt {
namespace {

/// Saves and window events are looked for at least this often, however slow the game's rate.
constexpr double least_frame_rate = 60;
constexpr double hidden_frame_rate = 20;
/// How long past the time limit the GPU may take over one frame. Compiling a large shader takes seconds.
constexpr double gpu_grace_seconds = 10;

} // namespace

bool Engine::attempt(const auto& part) {
    try {
        part();
        return true;
    } catch (const Error& error) {
        if (!watching_) throw;
        if (open_device()) open_device()->check_alive(); // with no device there is nothing to pause for
        overlay_.error = ScriptError::from(error);
        log_.error(overlay_.error->report());
        return false;
    }
}

Engine::Engine(EngineOptions options, Log log)
    : options_(std::move(options)), log_(std::move(log)), jobs_(std::make_unique<Jobs>()) {
    files_.mount(options_.files);
    choose_host(options_.host.value_or(HostKind::Window));
    if (watching_) files_.watch();
    screen_ = std::make_unique<Screen>(options_.backend.value_or(gpu::Backend::Auto));
    load();
    if (!options_.host && settings_.host != host_kind_) {
        // The game asks for another host, which has another default seed; its top level may have used that.
        const std::uint64_t first_seed = seed_;
        choose_host(settings_.host);
        if (seed_ != first_seed) restart();
    }
    host_ = options_.make_host(host_kind_, settings_);
    screen_->attach(*host_, options_.backend.value_or(settings_.backend));
    measure_display();
}

Engine::~Engine() = default;

void Engine::choose_host(HostKind kind) {
    host_kind_ = kind;
    const bool headless = kind == HostKind::Headless;
    watching_ = options_.watch.value_or(!headless);
    seed_ = options_.seed.value_or(headless ? 0 : std::random_device()());
}

void Engine::load() {
    loaded_ = false;
    gpu_ = std::make_unique<GpuServices>(files_, canvas_, images_, *screen_);
    gpu_->shaders.on_problem = [this](const std::string& topic, std::string_view problem) {
        report_resource(topic, problem);
    };
    space_ = std::make_unique<Space>(files_, gpu_->passes, log_);
    stage_ = std::make_unique<world::Stage>(files_, images_, *jobs_, *space_, log_);
    stage_->seed = seed_;
    stage_->pictures->on_problem = [this](const std::string& path, std::string_view problem) {
        log_.error(problem);
        if (watching_) overlay_.notify(path, Overlay::Tone::Error, std::string(problem));
    };
    if (host_) measure_display();
    loaded_ = attempt([&] {
        game_ = options_.make_game(*this);
        configure(game_->load());
    });
}

void Engine::restart() {
    game_.reset();
    canvas_.list().reset();
    stage_.reset();
    space_.reset();
    images_.clear();
    input_.set_actions({});
    overlay_.clear_all();
    top_level_ = {};
    timer_ = {};
    time_ = rate_set_at_ = {};
    last_aged_ = 0;
    initialised_ = false;
    load();
}

void Engine::configure(const Settings& settings) {
    if (settings == settings_) return;
    if (settings.rate != settings_.rate) rate_set_at_ = time_;
    settings_ = settings;
    if (!host_) return;
    host_->configure(settings_);
    measure_display();
}

void Engine::measure_display() {
    display_ = host_->display();
    viewport_ = Viewport(settings_, display_.points, display_.pixel_ratio);
    gpu_->textures.fit_screen({viewport_.shown().width, viewport_.shown().height},
                              viewport_.game_to_pixels());
    gpu_->passes.set_filter(settings_.filter);
    stage_->screen_size = viewport_.game_size;
    stage_->visible_area = viewport_.visible_area();
}

const Viewport& Engine::viewport() const {
    if (!loaded_)
        fail("the size depends on the settings that main.lua has yet to return; ask in init, update or draw");
    return viewport_;
}

double Engine::frame_period() const {
    if (!real_time()) return 0;
    if (!display_.visible) return 1 / hidden_frame_rate;
    return 1 /
           (display_.refresh_rate > 0 ? display_.refresh_rate : std::max(settings_.rate, least_frame_rate));
}

bool Engine::frame(double elapsed) {
    if (watching_) take_saves();
    take_events();
    overlay_.pass_time(elapsed);

    const Stopwatch stopwatch;
    const std::int64_t frame_before = time_.frame;
    if (!initialised_ && !paused()) initialised_ = attempt([&] { game_->init(); });
    if (paused()) input_.step(); // what is pressed now isn't meant for the game
    int steps = paused() ? 0 : real_time() ? timer_.advance(elapsed, settings_.rate) : 1;
    for (; steps > 0 && !paused() && !exit_code_; --steps) update();

    // With no screen to keep up with, there is only something new to draw after an update.
    const bool due = display_.refresh_rate > 0 || time_.frame != frame_before;
    if (due && !paused() && time_.frame > 0 && (display_.visible || exit_code_)) draw();
    if (due || exit_code_) {
        stats_.script_time = stopwatch.seconds();
        show();
    }
    age_resources();

    if (!exit_code_) return true;
    if (paused() || (initialised_ && !attempt([&] { game_->quit(); }))) exit_code_ = 1;
    return false;
}

void Engine::take_events() {
    host_->poll(events_);
    measure_display();
    for (InputEvent& event : events_.input) {
        if (auto* mouse = std::get_if<MouseMoved>(&event))
            mouse->position = viewport_.points_to_game(mouse->position);
        input_.queue(std::move(event));
    }
    for (const Command command : events_.commands) {
        if (command == Command::Quit) quit(0);
        if (command == Command::Restart && watching_) restart();
        if (command == Command::RestartStaleCode && initialised_)
            attempt([&] { game_->restart_stale_code(); });
    }
    events_.input.clear();
    events_.commands.clear();
}

void Engine::report_resource(const std::string& topic, std::string_view problem) {
    overlay_.clear(topic);
    if (problem.empty()) return;
    if (open_device()) open_device()->check_alive();
    log_.error(fmt("{}\nThe last good version stays in use.", problem));
    overlay_.notify(topic, Overlay::Tone::Error, std::string(problem));
}

bool Engine::reload_resource(const std::string& path, std::vector<std::string>& applied) {
    try {
        const bool retried = stage_->pictures->file_saved(path);
        const bool image = images_.reload(path), font = fonts_.reload(path),
                   texture = gpu_->textures.reload(path);
        const bool model = space_->reload(path, [&](const std::string& file) { report_resource(file, ""); });
        if (retried || image || font || texture || model) applied.push_back(path);
        report_resource(path, "");
        return true;
    } catch (const Error& error) {
        report_resource(path, error.what());
        return false;
    }
}

void Engine::take_saves() {
    std::vector<std::string> paths = files_.changes();
    if (paths.empty()) return;
    if (!initialised_) { // nothing has been played yet, so there is nothing to keep
        restart();
        return;
    }
    std::vector<std::string> applied;
    std::erase_if(paths, [&](const std::string& path) { return !reload_resource(path, applied); });
    gpu_->shaders.reload(paths);
    if (paths.empty()) return;

    Reload result;
    if (!attempt([&] { result = game_->reload(paths); })) return;
    const std::string topic = "/reload"; // no path starts so
    overlay_.clear(topic);
    if (result.error) {
        log_.error(result.error->report() + "\nThe last good version keeps running.");
        result.error->traceback.clear();
        overlay_.notify(topic, Overlay::Tone::Error, result.error->report());
    }
    if (!result.applied.empty()) {
        configure(result.settings);
        overlay_.error.reset();
    }
    applied.insert(applied.end(), result.applied.begin(), result.applied.end());
    std::ranges::sort(applied);
    applied.erase(std::ranges::unique(applied).begin(), applied.end());
    for (const std::string& path : applied) {
        log_.info("reloaded " + path);
        if (!paused()) attempt([&] { game_->reloaded(path); });
    }
}

void Engine::update() {
    ++time_.frame;
    time_.seconds =
        rate_set_at_.seconds + static_cast<double>(time_.frame - rate_set_at_.frame) / settings_.rate;
    input_.step();
    const bool succeeded = attempt([&] {
        take_readbacks(!real_time());
        stage_->pictures->land([&](const std::string&, bool ready) { return ready || !real_time(); });
        const double dt = 1 / settings_.rate;
        game_->call_back([&] { stage_->begin_step(); }, false);
        space_->advance(dt);
        game_->update(dt);
        game_->call_back([&] { stage_->step(dt); }, false);
        if (!game_->running()) quit(0);
    });
    if (succeeded && options_.last_frame && time_.frame >= *options_.last_frame) quit(0);
}

void Engine::draw() {
    if (!attempt([&] { screen_->begin_frame(canvas_, viewport_, settings_.filter); })) return;
    const Scoped alpha(stage_->alpha, display_.refresh_rate > 0 ? timer_.alpha() : 1);
    const world::Physics::Between between(*stage_->physics, stage_->alpha);
    stage_->drawn = false;
    const bool good = attempt([&] {
        game_->draw(stage_->alpha);
        game_->call_back(
            [&] {
                const Canvas::Scope fresh(canvas_, screen_->sheet(), settings_.filter);
                stage_->scenes.draw(stage_->alpha);
            },
            true);
        if (!stage_->drawn && stage_->actors.size() > 0)
            game_->call_back([&] { draw_stage_beneath(); }, true);
    });
    screen_->end_frame(canvas_, gpu_->passes.list(), good);
    images_.end_frame();
    fonts_.end_frame();
}

/// Only once the game has drawn is it known that it didn't choose a moment for the world.
void Engine::draw_stage_beneath() {
    const Canvas::Scope fresh(canvas_, screen_->sheet(), settings_.filter);
    if (!canvas_.list().begin_underlay()) return;
    const Finally moving([&] {
        const auto [first, to] = canvas_.list().end_underlay();
        gpu_->passes.list().move_steps(first, to);
    });
    stage_->draw(canvas_);
}

void Engine::take_readbacks(bool waiting) {
    if (gpu_->readbacks.under_way() > 0) {
        gpu::Device& device = screen_->device();
        waiting ? device.wait_until_idle() : device.poll();
        device.check_alive();
    }
    if (gpu_->readbacks.collect()) game_->collect_garbage();
}

void Engine::finish_readbacks() {
    if (!host_)
        fail("more than {} readbacks can't be under way before the game has started",
             settings_.readback_depth);
    submit();
    take_readbacks(true);
}

const std::shared_ptr<Sheet>& Engine::screen_sheet() const {
    return screen_->sheet();
}

gpu::Device* Engine::open_device() const {
    return screen_->open_device();
}

int Engine::submit() {
    if (gpu_->shaders.size() > 0)
        screen_->device().guard_against_hangs(settings_.time_limit + gpu_grace_seconds, [&log = log_] {
            log.error("the GPU is stuck, most likely in a shader's endless loop; Molt has to stop");
            std::_Exit(EXIT_FAILURE);
        });
    return screen_->submit(canvas_, gpu_->passes.list());
}

void Engine::show() {
    const auto totals = [&] {
        const gpu::Device* device = open_device();
        return device ? std::pair(device->seconds_waited(), device->seconds_in_driver())
                      : std::pair(0.0, 0.0);
    };
    const Stopwatch stopwatch;
    const auto [waited, in_driver] = totals();
    stats_.quads = static_cast<int>(canvas_.list().quads().size());
    // With no device there is nothing to show an error on either, so that failure is left to end the game.
    if (!canvas_.list().batches().empty()) (void)screen_->device();
    attempt([&] { stats_.draw_calls = submit(); });
    gpu_->passes.end_frame();
    gpu_->shaders.end_frame();
    stats_.gpu_wait_time = totals().first - waited;
    stats_.driver_time = totals().second - in_driver;
    stats_.submit_time = stopwatch.seconds() - stats_.gpu_wait_time;
    if (display_.refresh_rate == 0 || !display_.visible) return;
    screen_->compose(canvas_, viewport_, overlay_, fonts_, false);
    submit();
    screen_->present(display_.pixels);
}

Pixels Engine::capture() {
    screen_->compose(canvas_, viewport_, overlay_, fonts_, true);
    submit();
    return screen_->capture();
}

void Engine::age_resources() {
    if (time_.seconds < last_aged_ + 1) return;
    last_aged_ = time_.seconds;
    const bool space_held = space_->age();
    const bool images_held = images_.age(), fonts_held = fonts_.age(), others_held = gpu_->age();
    if (space_held || images_held || fonts_held || others_held) game_->collect_garbage();
}

} // namespace molt
