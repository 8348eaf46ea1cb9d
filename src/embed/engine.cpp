#include "core/install.h"
#include "embed/state.h"
#include "files/disk.h"
#include "media/image.h"
#include "runtime/loop.h"

#include <cmath>

namespace molt::v1 {

using detail::translated;

std::string_view version() {
    return molt::version();
}

Color Pixels::at(int x, int y) const {
    if (x < 0 || y < 0 || x >= width || y >= height)
        throw Error(fmt("{}, {} is outside a picture of {}×{}", x, y, width, height));
    return data.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                   static_cast<std::size_t>(x));
}

void Pixels::save_png(const std::filesystem::path& file) const {
    if (width < 1 || height < 1 || std::cmp_not_equal(data.size(), std::int64_t{width} * height))
        throw Error(fmt("{} pixels don't make a picture of {}×{}", data.size(), width, height));
    molt::Pixels pixels({width, height});
    std::ranges::transform(data, pixels.data.begin(),
                           [](Color c) { return molt::Color{c.r, c.g, c.b, c.a}; });
    translated([&] { write_file(file, encode_png(pixels)); });
}

Engine::Engine(const std::filesystem::path& game, Options options)
    : state_(std::make_unique<detail::State>(*this, nullptr, game, std::move(options))) {}

Engine::Engine(Game& game, Options options)
    : state_(std::make_unique<detail::State>(*this, &game, std::filesystem::path(), std::move(options))) {}

Engine::~Engine() = default;

void Engine::start() {
    state_->play([](molt::Engine&) { return true; });
}

int Engine::run() {
    state_->play([](molt::Engine& engine) {
        run_until_done(engine);
        return false;
    });
    return exit_code();
}

bool Engine::step() {
    return state_->play([](molt::Engine& engine) { return engine.step(); });
}

bool Engine::advance(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0)
        throw Error(fmt("seconds must be 0 or more, not {}", seconds));
    return state_->play([&](molt::Engine& engine) { return engine.frame(seconds); });
}

double Engine::frame_period() const {
    return state_->find() ? state_->find()->frame_period() : 0;
}

void Engine::quit(int code) {
    state_->quit(code);
}

int Engine::exit_code() const {
    if (state_->failed()) return 1;
    return state_->find() ? state_->find()->exit_code() : 0;
}

std::int64_t Engine::frame() const {
    return state_->find() ? state_->find()->now().frame : 0;
}

double Engine::time() const {
    return state_->find() ? state_->find()->now().seconds : 0;
}

Pixels Engine::capture() {
    const molt::Pixels taken = translated([&] { return state_->engine_between_frames().capture(); });
    Pixels pixels{taken.size.width, taken.size.height, std::vector<Color>(taken.data.size())};
    std::ranges::transform(taken.data, pixels.data.begin(),
                           [](molt::Color c) { return Color(c.r, c.g, c.b, c.a); });
    return pixels;
}

} // namespace molt::v1
