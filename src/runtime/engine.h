#pragma once

#include "core/log.h"
#include "draw/canvas.h"
#include "draw/fonts.h"
#include "draw/images.h"
#include "files/files.h"
#include "runtime/host.h"
#include "runtime/overlay.h"
#include "runtime/step_timer.h"
#include "runtime/top_level.h"
#include "runtime/viewport.h"

namespace molt {

class Audio;
class Engine;
class GpuServices;
class Inspector;
class Jobs;
class Journal;
class Profiler;
class Screen;
class Space;
class Storage;
class Term;
struct Entry;
namespace gpu {
class Device;
}
namespace world {
class Stage;
}

struct EngineOptions {
    std::filesystem::path files; ///< The game's folder or zip; empty if it has no files.
    std::vector<std::string> args;
    std::function<std::unique_ptr<Game>(Engine&)> make_game;
    std::function<std::unique_ptr<Host>(HostKind, const Settings&)> make_host;

    // These beat the game's settings, and the defaults that follow from the host.
    std::optional<HostKind> host;
    std::optional<gpu::Backend> backend;
    std::optional<bool> watch;
    std::optional<std::uint64_t> seed;

    std::optional<std::int64_t> last_frame;
    /// The files of the flags with these names; empty for none.
    std::filesystem::path record, replay, audio_out, profile;
    /// Gives the game an empty data folder, which goes with the engine.
    bool fresh_data = false;
    /// False for a game that drives the engine from its own code. It can't be started again or wound back, so
    /// the keys that would do that are its own.
    bool restartable = true;
};

/// What the last frame cost. The times are in seconds.
struct FrameStats {
    int draw_calls = 0, quads = 0;
    double script_time = 0, submit_time = 0, driver_time = 0, gpu_wait_time = 0;
};

/// Owns a game and all that it uses, and moves it on a frame at a time. The loop is the caller's.
/// Unless it is watching, a failure of the game leaves `frame` as an exception.
class Engine {
public:
    /// Runs the game's top level, then opens the host.
    explicit Engine(EngineOptions options, Log log = {});
    ~Engine();

    /// Takes in saved files and input, updates as often as `elapsed` seconds call for, and draws.
    /// Returns false once the game has ended.
    bool frame(double elapsed);
    /// The same with exactly one update, unless the game is paused, for a caller that keeps the time itself.
    bool step(bool drawn = true);
    /// The seconds that the caller should leave between frames; 0 if they needn't keep to real time.
    [[nodiscard]] double frame_period() const;
    /// The picture as it was last presented.
    [[nodiscard]] Pixels capture();
    [[nodiscard]] int exit_code() const { return exit_code_.value_or(0); }

    /// Ends the game after this frame. The first code given counts.
    void quit(int code) { exit_code_ = exit_code_.value_or(code); }

    /// Follows settings that the game has changed.
    void configure(const Settings& settings);
    void set_fullscreen(bool on) {
        if (host_) host_->set_fullscreen(on);
    }

    /// Sends what has been recorded to the GPU, and waits until every readback has arrived.
    void finish_readbacks();
    /// What the latest frame is drawn to; null before the first.
    [[nodiscard]] const std::shared_ptr<Sheet>& screen_sheet() const;
    /// Null unless something has needed it.
    [[nodiscard]] gpu::Device* open_device() const;

    /// Of the latest update, or as a running top level first saw it.
    [[nodiscard]] GameTime now() const { return top_level_.time.value_or(time_); }
    [[nodiscard]] bool watching() const { return watching_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const EngineOptions& options() const { return options_; }
    /// Whether the game's past is being simulated again, which must not be seen or heard.
    [[nodiscard]] bool unseen() const;
    [[nodiscard]] bool drawing() const { return drawing_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// Throws while the game's settings, which it depends on, are still to come. Outside `draw`, these two
    /// are as the journal has them, which in a replay is not as the window is.
    [[nodiscard]] const Viewport& viewport() const;
    [[nodiscard]] const Display& display() const { return drawing_ ? display_ : seen_display_; }
    [[nodiscard]] const FrameStats& stats() const { return stats_; }

    [[nodiscard]] const Log& log() const { return log_; }
    [[nodiscard]] Files& files() { return files_; }
    [[nodiscard]] Input& input() { return input_; }
    [[nodiscard]] Canvas& canvas() { return canvas_; }
    [[nodiscard]] Images& images() { return images_; }
    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] GpuServices& gpu() { return *gpu_; }
    [[nodiscard]] Space& space() { return *space_; }
    [[nodiscard]] world::Stage& stage() { return *stage_; }
    [[nodiscard]] Journal& journal();
    [[nodiscard]] Storage& storage();
    [[nodiscard]] Term& term();
    [[nodiscard]] Audio& audio();
    [[nodiscard]] Profiler& profiler();
    [[nodiscard]] Inspector& inspector();
    [[nodiscard]] Jobs& jobs() { return *jobs_; }
    /// Null while it is being made, or if that has failed.
    [[nodiscard]] Game* game() const { return game_.get(); }
    [[nodiscard]] Overlay& overlay() { return overlay_; }
    [[nodiscard]] TopLevel& top_level() { return top_level_; }

    /// In the log, and for a while on the screen.
    void warn(const std::string& topic, const std::string& text);

private:
    friend class TimeTravel;
    struct Parts;

    /// Runs a part of the game. While watching, a failure pauses it and gives false.
    bool attempt(FunctionRef<void()> part);
    [[nodiscard]] bool paused() const { return overlay_.error.has_value(); }
    [[nodiscard]] bool real_time() const { return watching_ || display_.refresh_rate > 0 || display_.cells; }

    /// With no `steps`, as many as are due.
    bool run_frame(double elapsed, std::optional<int> steps, bool drawn);
    void choose_host(HostKind kind);
    /// Each ends the run, if there is one, and loads the game for another. The second repeats a past.
    void start();
    void start_again(std::span<const Entry> script, std::int64_t until);
    void load();
    void measure_display();
    void look_at_window();
    void show_stage(const Viewport& viewport);
    void take_events();
    void initialise();
    [[nodiscard]] int steps_due(double elapsed);
    void update();
    void update_unseen();
    void take_readbacks();
    void collect_readbacks(std::size_t leaving);
    void check_random_numbers();
    void age_resources();

    // In engine_saves.cpp.
    void take_saves();
    /// False if a script was refused.
    bool apply_saves(std::vector<std::string> paths);
    bool reload_resource(const std::string& path, std::vector<std::string>& applied);
    void report_resource(const std::string& topic, std::string_view problem);
    void restart_stale_code();

    // In engine_drawing.cpp.
    void draw();
    void draw_stage_beneath();
    int submit();
    void show();
    void show_in_terminal();

    EngineOptions options_;
    Log log_;
    Files files_;
    Settings settings_;
    HostKind host_kind_ = HostKind::Window;
    bool watching_ = false;
    std::uint64_t seed_ = 0;
    std::unique_ptr<Parts> parts_;

    // In this order, because textures must go before their device, and that before its window.
    std::unique_ptr<Host> host_;
    std::unique_ptr<Screen> screen_;
    Canvas canvas_;
    Images images_{files_};
    Fonts fonts_{files_, log_};
    std::unique_ptr<GpuServices> gpu_;
    std::unique_ptr<Space> space_;
    std::unique_ptr<Jobs> jobs_;
    std::unique_ptr<world::Stage> stage_;

    Input input_;
    Host::Events events_;
    Display display_, seen_display_;
    Viewport viewport_, seen_viewport_;
    Overlay overlay_;
    TopLevel top_level_;
    StepTimer timer_;
    GameTime time_, rate_set_at_;
    FrameStats stats_;
    double last_aged_ = 0;
    bool loaded_ = false, initialised_ = false, drawing_ = false;
    std::optional<int> exit_code_;
    std::unique_ptr<Game> game_;
};

} // namespace molt
