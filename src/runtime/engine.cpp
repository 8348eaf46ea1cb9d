#include "core/stopwatch.h"
#include "core/utf8.h"
#include "draw/passes/services.h"
#include "files/disk.h"
#include "files/history.h"
#include "runtime/engine_parts.h"
#include "runtime/focus.h"
#include "runtime/late_gpu.h"
#include "runtime/pointer.h"
#include "runtime/screen.h"
#include "world/actors/pictures.h"
#include "world/space.h"
#include "world/stage.h"

#include <random>
#include <thread>

namespace molt {
namespace {

/// Saves and window events are looked for at least this often, however slow the game's rate.
constexpr double least_frame_rate = 60;
constexpr double hidden_frame_rate = 20;
constexpr double warning_seconds = 10;
/// Bounds the images and buffers that pile up while the past is simulated.
constexpr std::size_t most_spared = 1024;

Replay read_replay(const std::filesystem::path& file) {
    return file.empty() ? Replay() : Replay::parse(read_file(file), to_utf8(file));
}

} // namespace

Engine::Parts::Parts(Engine& engine)
    : replay(read_replay(engine.options_.replay)), journal(engine.options_.record, engine.log_),
      profiler(engine.options_.profile, engine.log_), inspector(engine), travel(engine),
      audio(engine.files_, engine.log_, engine.options_.audio_out) {}

bool Engine::attempt(FunctionRef<void()> part) {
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
    : options_(std::move(options)),
      // What the past logged has been read. Another thread speaks only to say why Molt must stop.
      log_([this, outer = std::move(log), own = std::this_thread::get_id()](Log::Level level,
                                                                            std::string_view text) {
          if (std::this_thread::get_id() == own && parts_) {
              if (unseen()) return;
              inspector().note(text, level);
          }
          outer.write(level, text);
      }),
      parts_(std::make_unique<Parts>(*this)), jobs_(std::make_unique<Jobs>()) {
    if (parts_->replay.torn)
        log_.warn(to_utf8(options_.replay) + ": its last line was cut short, and is left out");
    if (options_.args.empty()) options_.args = parts_->replay.args;
    if (options_.fresh_data) storage().isolate();
    if (!options_.files.empty()) files_.mount(options_.files);
    choose_host(options_.host.value_or(HostKind::Window));
    if (watching_) files_.watch();
    screen_ = std::make_unique<Screen>(options_.backend.value_or(gpu::Backend::Auto));
    start();
    if (!options_.host && settings_.host != host_kind_) {
        // The game asks for another host, which has another default seed; its top level may have used that.
        const std::uint64_t first_seed = seed_;
        choose_host(settings_.host);
        if (seed_ != first_seed) start();
    }
    try {
        host_ = options_.make_host(host_kind_, settings_);
    } catch (const Error& no_window) {
        // A top level that failed hasn't said which host it wants, and its error screen needs one.
        if (loaded_ || options_.host) throw;
        try {
            host_ = options_.make_host(HostKind::Terminal, settings_);
        } catch (const Error&) {
            throw no_window;
        }
        host_kind_ = HostKind::Terminal;
    }
    screen_->attach(*host_, options_.backend.value_or(settings_.backend));
    measure_display();
}

Engine::~Engine() {
    game_.reset();
}

Journal& Engine::journal() {
    return parts_->journal;
}

Storage& Engine::storage() {
    return parts_->storage;
}

Term& Engine::term() {
    return parts_->term;
}

Audio& Engine::audio() {
    return parts_->audio;
}

Profiler& Engine::profiler() {
    return parts_->profiler;
}

Inspector& Engine::inspector() {
    return parts_->inspector;
}

bool Engine::unseen() const {
    return parts_ && parts_->travel.catching_up();
}

void Engine::warn(const std::string& topic, const std::string& text) {
    log_.warn(text);
    overlay_.notify(topic, Overlay::Tone::Warning, text, warning_seconds);
}

void Engine::choose_host(HostKind kind) {
    host_kind_ = kind;
    const bool headless = kind == HostKind::Headless;
    watching_ = options_.watch.value_or(!headless);
    const bool repeatable = headless || !options_.replay.empty();
    seed_ = options_.seed.value_or(parts_->replay.seed.value_or(repeatable ? 0 : std::random_device()()));
}

void Engine::start() {
    game_.reset();
    parts_->travel.forget();
    files_.history() = {};
    storage().start_afresh();
    for (const Entry& entry : parts_->replay.entries)
        if (const auto* file = std::get_if<Entry::DataFile>(&entry.what)) storage().give(*file);
    start_again(parts_->replay.entries, -1);
}

void Engine::start_again(std::span<const Entry> script, std::int64_t until) {
    storage().sealed = !options_.replay.empty() || unseen();
    game_.reset();
    canvas_.list().reset();
    stage_.reset();
    space_.reset();
    images_.clear();
    audio().start_again();
    term().start_again();
    input_ = {};
    parts_->player.stop_listening();
    overlay_.clear_all();
    top_level_ = {};
    timer_ = {};
    time_ = rate_set_at_ = {};
    last_aged_ = 0;
    initialised_ = false;
    storage().start_again();
    journal().start(replay_header(seed_, options_.args), script, until, watching_ && options_.restartable);
    load();
}

void Engine::load() {
    const Profiler::Zone zone(profiler(), "load");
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
    if (!initialised_) seen_display_ = display_;
    seen_viewport_ = Viewport(settings_, seen_display_.points, seen_display_.pixel_ratio);
    show_stage(seen_viewport_);
    term().fit(settings_, seen_viewport_, seen_display_.cells);
}

void Engine::look_at_window() {
    auto* focus = dynamic_cast<Focus*>(host_.get());
    journal().see_focus(!focus || focus->take_focus());
    const Entry::Window seen =
        journal().window({display_.points, display_.pixel_ratio, display_.fullscreen, display_.cells});
    seen_display_ = display_;
    seen_display_.points = seen.points;
    seen_display_.pixel_ratio = seen.pixel_ratio;
    seen_display_.fullscreen = seen.fullscreen;
    seen_display_.cells = seen.cells;
    seen_viewport_ = Viewport(settings_, seen.points, seen.pixel_ratio);
    show_stage(seen_viewport_);
    term().fit(settings_, seen_viewport_, seen.cells);
}

void Engine::show_stage(const Viewport& viewport) {
    stage_->screen_size = viewport.game_size;
    stage_->visible_area = viewport.visible_area();
}

const Viewport& Engine::viewport() const {
    if (!loaded_)
        fail("the size depends on the settings that main.lua has yet to return; ask in init, update or draw");
    return drawing_ ? viewport_ : seen_viewport_;
}

double Engine::frame_period() const {
    if (!real_time() || unseen()) return 0;
    if (!display_.visible) return 1 / hidden_frame_rate;
    return 1 /
           (display_.refresh_rate > 0 ? display_.refresh_rate : std::max(settings_.rate, least_frame_rate));
}

bool Engine::frame(double elapsed) {
    return run_frame(elapsed, std::nullopt, true);
}

bool Engine::step(bool drawn) {
    return run_frame(1 / settings_.rate, 1, drawn);
}

bool Engine::run_frame(double elapsed, std::optional<int> steps, bool drawn) {
    profiler().flush();
    const Profiler::Zone zone(profiler(), "frame");
    attempt([&] { hear_from_gpu(*gpu_, paused()); });
    if (watching_ && !unseen()) take_saves();
    take_events();
    overlay_.pass_time(elapsed);

    const Stopwatch stopwatch;
    const std::int64_t frame_before = time_.frame;
    const bool arrived = watching_ && parts_->travel.travel();
    const bool heard = host_kind_ != HostKind::Headless && !unseen() && !paused() && !parts_->travel.frozen();
    audio().set_pace(heard ? parts_->travel.speed() : 0);
    if (!unseen()) {
        storage().sealed = !options_.replay.empty() || parts_->travel.looping();
        initialise();
        if (paused() || parts_->travel.frozen()) parts_->player.stop_listening();
        if (steps) timer_.skip_to_next();
        if (arrived)
            steps = 0;
        else
            steps = steps ? parts_->travel.allow(*steps) : steps_due(elapsed);
        for (int left = *steps; left > 0 && !paused() && !exit_code_; --left) {
            const bool sending = left < *steps || journal().scripted(time_.frame + 1);
            if (awaits_readbacks(*this, [&] { return !sending || attempt([&] { submit(); }); })) break;
            update();
        }
    }

    const double update_seconds = stopwatch.seconds();

    // With no screen to keep up with, there is only something new to draw after an update.
    const bool due = drawn && (display_.refresh_rate > 0 || time_.frame != frame_before || arrived);
    if (due && !paused() && !unseen() && time_.frame > 0 && (display_.visible || !real_time() || exit_code_))
        draw();
    if (due || exit_code_) {
        stats_.script_time = stopwatch.seconds();
        show();
        inspector().end_frame(update_seconds);
    }
    if (display_.cells && drawn) show_in_terminal();
    // A game that has stopped can't move a pointer of its own.
    const bool pointer_wanted = stage_->pointer_visible || paused() || parts_->travel.frozen();
    if (!unseen() && std::exchange(parts_->pointer_shown, pointer_wanted) != pointer_wanted)
        if (auto* pointer = dynamic_cast<Pointer*>(host_.get())) pointer->show_pointer(pointer_wanted);
    age_resources();

    if (!exit_code_) return true;
    if (paused() || (initialised_ && !unseen() && !attempt([&] { game_->quit(); }))) exit_code_ = 1;
    return false;
}

void Engine::take_events() {
    const Profiler::Zone zone(profiler(), "events");
    host_->poll(events_);
    measure_display();
    for (InputEvent& event : events_.input) {
        if (watching_ && options_.restartable && TimeTravel::keeps_from_game(event)) continue;
        if (auto* mouse = std::get_if<MouseMoved>(&event))
            mouse->position = viewport_.points_to_game(mouse->position);
        parts_->player.hear(std::move(event), input_);
    }
    for (const Command command : events_.commands) {
        if (command == Command::Quit) quit(0);
        if (command == Command::Inspect) inspector().toggle();
        if (!watching_ || !options_.restartable) continue;
        if (command == Command::Restart) start();
        if (command == Command::RestartStaleCode && initialised_ && !unseen()) {
            restart_stale_code();
            parts_->travel.note(TimeTravel::Cause::StaleTasks);
        }
        parts_->travel.obey(command);
    }
    events_.input.clear();
    events_.commands.clear();
}

void Engine::initialise() {
    if (initialised_ || paused()) return;
    const Profiler::Zone zone(profiler(), "init");
    look_at_window();
    initialised_ = attempt([&] { game_->init(); });
    if (initialised_) check_random_numbers();
}

int Engine::steps_due(double elapsed) {
    if (paused()) return 0;
    if (!real_time()) return 1;
    return parts_->travel.allow(timer_.advance(elapsed * parts_->travel.speed(), settings_.rate));
}

void Engine::update() {
    const Profiler::Zone zone(profiler(), "update");
    ++time_.frame;
    time_.seconds =
        rate_set_at_.seconds + static_cast<double>(time_.frame - rate_set_at_.frame) / settings_.rate;
    if (!journal().scripted(time_.frame))
        parts_->player.start_listening(input_, time_.frame > 1 &&
                                                   (journal().script_has_end() || options_.replay.empty()));
    journal().begin_step(time_.frame, input_);
    // A window gives F1 as a command. In a replay it is only a key.
    if (!options_.replay.empty() && journal().scripted() && !unseen() && input_.pressed("f1"))
        inspector().toggle();
    look_at_window();
    const bool succeeded = attempt([&] {
        take_readbacks();
        stage_->pictures->land([&](const std::string& path, bool ready) {
            return journal().arrives(path, ready || !real_time());
        });
        const double dt = 1 / settings_.rate;
        game_->call_back([&] { stage_->begin_step(); }, false);
        if (!stage_->paused) space_->advance(dt);
        game_->update(dt);
        game_->call_back(
            [&] {
                const Profiler::Zone step(profiler(), "world step");
                stage_->step(dt);
            },
            false);
        if (!game_->running()) quit(0);
    });
    {
        const Profiler::Zone sound(profiler(), "sound");
        audio().step(1 / settings_.rate, unseen());
    }
    check_random_numbers();
    if (watching_ && !unseen()) parts_->travel.note_files_read();
    if (succeeded && !unseen() && options_.last_frame && time_.frame >= *options_.last_frame) quit(0);
}

void Engine::update_unseen() {
    update();
    attempt([&] { submit(); }); // what an update computes on the GPU is a part of the game's state
    gpu_->passes.end_frame();
    age_resources();
}

void Engine::check_random_numbers() {
    if (journal().agrees(game_->random_mark())) return;
    if (unseen()) {
        parts_->travel.note_divergence();
        return;
    }
    warn("/diverged",
         fmt("the replay diverges on frame {}: the game has drawn other random numbers than it did "
             "when it was recorded",
             time_.frame));
}

void Engine::take_readbacks() {
    const bool scripted = journal().scripted();
    if (gpu_->readbacks.under_way() > 0) {
        gpu::Device& device = screen_->device();
        if (scripted && real_time()) submit(); // an earlier update of this frame may have asked
        scripted || !real_time() ? device.wait_until_idle() : device.poll();
        device.check_alive();
    }
    collect_readbacks(journal().late_readbacks());
    if (const std::size_t late = gpu_->readbacks.under_way(); late > 0)
        journal().note(Entry::Readbacks{late});
}

void Engine::collect_readbacks(std::size_t leaving) {
    if (gpu_->readbacks.collect(leaving)) game_->collect_garbage();
}

void Engine::finish_readbacks() {
    if (!host_)
        fail("more than {} readbacks can't be under way before the game has started",
             settings_.readback_depth);
    submit();
    screen_->device().wait_until_idle();
    screen_->device().check_alive();
    collect_readbacks(0);
}

void Engine::age_resources() {
    if (time_.seconds < last_aged_ + 1) return;
    last_aged_ = time_.seconds;
    const bool space_held = space_->age(), sounds_held = audio().age(), windows_held = term().age();
    // A target or buffer that only `draw` asks for would be freed on the way back, with what it holds.
    const bool spared = unseen() && images_.size() + gpu_->buffers.size() <= most_spared;
    const bool images_held = !spared && images_.age(), fonts_held = fonts_.age(),
               others_held = !spared && gpu_->age();
    if (space_held || sounds_held || windows_held || images_held || fonts_held || others_held)
        game_->collect_garbage();
}

} // namespace molt
