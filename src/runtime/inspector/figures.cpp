#include "runtime/inspector/figures.h"

#include "gpu/device.h"
#include "runtime/audio.h"
#include "runtime/engine.h"
#include "world/space.h"
#include "world/stage.h"

#include <ranges>

namespace molt::figures {

std::string milliseconds(double seconds) {
    return fmt("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : seconds < 0.1 ? 1 : 0);
}

double average(const Inspector& inspector, double Frame::* seconds) {
    constexpr std::size_t frames_averaged = 30;
    const auto latest = inspector.frames() | std::views::reverse | std::views::take(frames_averaged);
    double sum = 0;
    for (const Frame& frame : latest) sum += frame.*seconds;
    return latest.empty() ? 0 : sum / static_cast<double>(latest.size());
}

std::string script_memory(const Engine& engine) {
    const double bytes = engine.game() ? static_cast<double>(engine.game()->memory().bytes) : 0;
    return fmt("{:.2f} MiB", bytes / (1 << 20));
}

std::vector<Figure> resources(Engine& engine) {
    const gpu::ObjectCounts gpu =
        engine.open_device() ? engine.open_device()->count_objects() : gpu::ObjectCounts();
    const auto count = [](auto number) { return fmt("{}", number); };
    return {{"draw calls", count(engine.stats().draw_calls)},
            {"quads", count(engine.stats().quads)},
            {"actors", count(engine.stage().actors.size())},
            {"3D nodes", count(engine.space().nodes.size())},
            {"voices", count(engine.audio().voices().count())},
            {"sounds", count(engine.audio().sound_count())},
            {"images", count(engine.images().size())},
            {"fonts", count(engine.fonts().size())},
            {"textures", count(gpu.textures)},
            {"buffers", count(gpu.buffers)},
            {"shaders", count(gpu.shader_modules)},
            {"pipelines", count(gpu.pipelines)}};
}

Color color_of(std::optional<Log::Level> level) {
    using namespace palette;
    if (!level) return bright;
    return level == Log::Level::Info ? dim : level == Log::Level::Warning ? amber : red;
}

} // namespace molt::figures
