#include "runtime/inspector/inspector.h"

#include "core/install.h"
#include "core/profiler.h"
#include "runtime/engine.h"
#include "runtime/inspector/panel.h"

namespace molt {
namespace {

/// In bytes; more than the panel has room for.
constexpr std::size_t longest_line = 300;

} // namespace

void Inspector::show(bool on) {
    engine_.overlay().panel = nullptr;
    engine_.overlay().cell_panel = nullptr;
    if (!on) return;
    engine_.overlay().cell_panel = [this](CellGrid& cells) { draw_inspector(engine_, cells); };
    engine_.overlay().panel = [this](Canvas& canvas, Fonts& fonts, Vec2 window) {
        draw_inspector(engine_, canvas, fonts, window);
    };
}

void Inspector::toggle() {
    if (!packed_folder()) show(!engine_.overlay().panel);
}

void Inspector::note(std::string_view text, std::optional<Log::Level> level) {
    text = text.substr(0, longest_line);
    text = text.substr(0, text.find('\n'));
    if (!lines_.empty() && lines_.back().text == text && lines_.back().level == level) {
        ++lines_.back().times;
        return;
    }
    if (lines_.size() == lines_kept) lines_.pop_front();
    lines_.push_back({std::string(text), level});
}

void Inspector::end_frame(double update_seconds) {
    const FrameStats& stats = engine_.stats();
    const ScriptMemory memory = engine_.game() ? engine_.game()->memory() : ScriptMemory();
    if (memory.collector_seconds < collector_total_) collector_total_ = 0; // the game has started again
    const Frame frame{update_seconds,
                      stats.script_time - update_seconds,
                      stats.submit_time,
                      stats.gpu_wait_time,
                      memory.collector_seconds - std::exchange(collector_total_, memory.collector_seconds),
                      since_frame_ ? since_frame_->seconds()
                                   : stats.script_time + stats.submit_time + stats.gpu_wait_time};
    since_frame_.emplace();
    if (frames_.size() == frames_kept) frames_.erase(frames_.begin());
    frames_.push_back(frame);

    Profiler& profiler = engine_.profiler();
    profiler.count("lua bytes", static_cast<double>(memory.bytes));
    profiler.count("gc ms", frame.collector * 1000);
    profiler.count("draw calls", stats.draw_calls);
}

} // namespace molt
