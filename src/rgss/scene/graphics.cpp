// How frames pass.

#include "rgss/scene/graphics.h"

#include "core/scoped.h"
#include "rgss/bitmap/bitmap.h"
#include "runtime/engine.h"

#include <thread>

namespace molt::rgss {

Graphics::Graphics(Runtime& runtime) : runtime_(runtime), root_(std::make_shared<Node>(runtime)) {}

bool Graphics::keep_time() {
    const Engine& engine = runtime_.engine();
    if (engine.frame_period() == 0) return true;
    const Pacer::Turn turn = pacer_.next(clock_.seconds(), 1 / engine.settings().rate);
    std::this_thread::sleep_for(std::chrono::duration<double>(turn.wait));
    const bool headless = engine.options().host == HostKind::Headless;
    return turn.drawn || headless || engine.now().frame + 1 == engine.options().last_frame;
}

void Graphics::next_frame() {
    const Engine& engine = runtime_.engine();
    // An engine that is paused over an error takes no step, and the scripts must wait with it.
    for (const std::int64_t before = engine.now().frame; engine.now().frame == before;)
        runtime_.frame(keep_time());
    if (frame_count < INT64_MAX) ++frame_count;
    if (std::exchange(reset_asked_, false)) throw Failure(Failure::Kind::Reset, "reset");
}

void Graphics::wait(int frames) {
    for (; frames > 0; --frames) next_frame();
}

void Graphics::reset_pace() {
    pacer_.forgive(clock_.seconds(), 1 / runtime_.engine().settings().rate);
}

int Graphics::frame_rate() const {
    return static_cast<int>(runtime_.engine().settings().rate);
}

void Graphics::set_frame_rate(int rate) {
    Settings settings = runtime_.engine().settings();
    settings.rate = std::clamp(rate, 10, 120);
    runtime_.engine().configure(settings);
}

Size Graphics::size() const {
    const Settings& settings = runtime_.engine().settings();
    return {settings.width, settings.height};
}

void Graphics::resize(Size size) {
    if (size.empty() || std::max(size.width, size.height) > max_image_side)
        throw Failure(Failure::Kind::Argument, fmt("the screen's sides must be from 1 to {}, not {}×{}",
                                                   max_image_side, size.width, size.height));
    Settings settings = runtime_.engine().settings();
    settings.width = size.width;
    settings.height = size.height;
    runtime_.engine().configure(settings);
}

void Graphics::fade_to(int brightness, int frames) {
    const int from = brightness_;
    for (std::int64_t frame = 1; frame <= frames; ++frame) {
        brightness_ = from + static_cast<int>((brightness - from) * frame / frames);
        next_frame();
    }
    brightness_ = brightness;
}

void Graphics::transition(int frames, const std::string& mask, int vague) {
    if (!frozen_) return;
    Bitmap image(runtime_);
    if (!mask.empty()) image.load(mask);
    const Finally thaw([&] {
        frozen_.reset();
        transition_.reset();
    });
    Transition& going =
        transition_.emplace(image.sheet(), 0, static_cast<float>(std::clamp(vague, 1, 256)) / 256);
    brightness_ = 255;
    reset_pace();
    for (std::int64_t frame = 1; frame <= frames; ++frame) {
        going.progress = static_cast<float>(frame) / static_cast<float>(frames);
        next_frame();
    }
}

void Graphics::update() {
    if (runtime_.engine().input().pressed("f12")) reset_asked_ = true;
}

void Graphics::reset() {
    root_->dispose_descendants();
    frozen_.reset();
    brightness_ = 255;
    reset_pace();
}

} // namespace molt::rgss
