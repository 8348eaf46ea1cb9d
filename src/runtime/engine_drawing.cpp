// How an engine draws a frame and shows it.

#include "core/scoped.h"
#include "core/stopwatch.h"
#include "draw/cells/half_blocks.h"
#include "draw/cells/painting.h"
#include "draw/passes/services.h"
#include "draw/passes/unwatched.h"
#include "runtime/engine_parts.h"
#include "runtime/gpu_guard.h"
#include "runtime/screen.h"
#include "world/physics/bodies3d.h"
#include "world/stage.h"

namespace molt {
namespace {

/// Whether a frame's picture can wait to be rendered, since only a capture would show it. A readback can't.
bool picture_can_wait(const Display& display, const GpuServices& gpu) {
    return !display.visible && display.refresh_rate == 0 && gpu.readbacks.under_way() == 0;
}

/// The colour of a frame that only clears `screen`, if it is such a frame. Black counts as no picture at all.
std::optional<Color> plain_color(const DrawList& list, const PassList& passes, const Sheet& screen) {
    if (list.count_drawn() > 0 || !passes.steps.empty()) return std::nullopt;
    Color color = black;
    for (const Batch& batch : list.batches()) {
        if (batch.state.target.get() != &screen) return std::nullopt;
        color = batch.clear.value_or(color);
    }
    color = mixed(black, color, static_cast<float>(color.a) / 255);
    return color == black ? transparent : color;
}

} // namespace

void Engine::draw() {
    const Profiler::Zone zone(profiler(), "draw");
    if (!display_.visible && screen_sheet()) { // the last picture may still be waiting
        if (picture_can_wait(display_, *gpu_)) drop_picture(gpu_->passes, *screen_sheet());
        attempt([&] { submit(); });
    }
    if (!attempt([&] { screen_->begin_frame(canvas_, viewport_, settings_.filter); })) return;
    const Scoped drawing(drawing_, true);
    const bool gliding = display_.refresh_rate > 0 && !parts_->travel.frozen() && !stage_->paused;
    const Scoped alpha(stage_->alpha, gliding ? timer_.alpha() : 1);
    show_stage(viewport_);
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
        if (term().grid() && !display_.cells) {
            const Canvas::Scope fresh(canvas_, screen_->sheet(), gpu::Filter::Linear);
            canvas_.transform_by(Affine::translation(term().origin()));
            paint_cells(canvas_, fonts_, *term().grid(), term().cell_size());
        }
    });
    show_stage(seen_viewport_);
    screen_->end_frame(canvas_, gpu_->passes.list(), good);
    images_.end_frame();
    fonts_.end_frame();
    if (!good || !display_.cells) return;
    // A text game needs no GPU.
    const std::optional<Color> plain = plain_color(canvas_.list(), gpu_->passes.list(), *screen_sheet());
    parts_->picture_awaited = !plain;
    if (!plain) return;
    canvas_.list().reset();
    parts_->terminal.take(*plain, *display_.cells, term().grid());
}

/// Only once the game has drawn is it known that it didn't choose a moment for the world.
void Engine::draw_stage_beneath() {
    const Profiler::Zone zone(profiler(), "world draw");
    const Canvas::Scope fresh(canvas_, screen_->sheet(), settings_.filter);
    if (!canvas_.list().begin_underlay()) return;
    const Finally moving([&] {
        const auto [first, to] = canvas_.list().end_underlay();
        gpu_->passes.list().move_steps(first, to);
    });
    stage_->draw(canvas_);
}

int Engine::submit() {
    const Profiler::Zone zone(profiler(), "submit");
    if (gpu_->shaders.size() > 0) guard_against_hangs(screen_->device(), *this);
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
    stats_.quads = static_cast<int>(canvas_.list().count_drawn());
    // With no device there is nothing to show an error on either, so that failure is left to end the game.
    if (!picture_can_wait(display_, *gpu_)) {
        if (!canvas_.list().batches().empty()) (void)screen_->device();
        attempt([&] { stats_.draw_calls = submit(); });
    }
    gpu_->passes.end_frame();
    gpu_->shaders.end_frame();
    stats_.gpu_wait_time = totals().first - waited;
    stats_.driver_time = totals().second - in_driver;
    stats_.submit_time = stopwatch.seconds() - stats_.gpu_wait_time;
    if (display_.refresh_rate == 0 || !display_.visible) return;
    const Profiler::Zone zone(profiler(), "present");
    screen_->compose(canvas_, viewport_, overlay_, fonts_, false);
    submit();
    screen_->present(display_.pixels);
}

void Engine::show_in_terminal() {
    const Profiler::Zone zone(profiler(), "present");
    const Size cells = display_.cells.value_or(Size());
    if (std::exchange(parts_->picture_awaited, false)) {
        screen_->compose(canvas_, viewport_, Overlay(), fonts_, true);
        submit();
        parts_->terminal.take(screen_->capture(), cells, term().grid());
    }
    host_->show(parts_->terminal.compose(cells, overlay_));
}

Pixels Engine::capture() {
    if (display_.cells) {
        const Vec2 points = display_.points;
        screen_->compose(canvas_, {static_cast<int>(points.x), static_cast<int>(points.y)}, [&] {
            paint_cells(canvas_, fonts_, parts_->terminal.compose(*display_.cells, overlay_), terminal_cell);
        });
        submit();
        return screen_->capture();
    }
    screen_->compose(canvas_, viewport_, overlay_, fonts_, true);
    submit();
    return screen_->capture();
}

const std::shared_ptr<Sheet>& Engine::screen_sheet() const {
    return screen_->sheet();
}

gpu::Device* Engine::open_device() const {
    return screen_->open_device();
}

} // namespace molt
