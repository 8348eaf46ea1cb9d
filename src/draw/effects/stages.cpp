#include "draw/effects/stages.h"

#include "gpu/shaders/compiler.h"

#include <cstring>

namespace molt {

namespace embedded {
std::string_view effects_wgsl();
}

EffectStages::EffectStages(Passes& passes)
    : passes_(passes), code_(std::make_shared<gpu::ShaderCode>(
                           gpu::builtin_shader("the effects' stages", embedded::effects_wgsl()))) {}

Bindings& EffectStages::bind(std::string_view fragment) {
    std::shared_ptr<gpu::Program>& program = own_[fragment];
    if (!program) program = gpu::Program::builtin(code_, "place", fragment);
    return passes_.bind(program);
}

std::shared_ptr<gpu::Program> EffectStages::placed(const std::shared_ptr<gpu::Program>& full_screen,
                                                   const gpu::Program::Constants& constants) {
    if (const auto known = placed_.find(full_screen.get()); known != placed_.end())
        return known->second.program;
    prune();
    // With a variant it counts as in use, so a save that no longer fits the vertex stage is refused.
    (void)full_screen->variant(passes_.device(), {.formats = {.color_count = 1}});
    const gpu::Program::Entry vertex{
        code_, &*std::ranges::find(code_->entry_points, "place", &gpu::EntryPoint::name)};
    const gpu::Program::Entry fragment{{full_screen, &full_screen->code()},
                                       full_screen->entry(gpu::Stage::Fragment)};
    auto program = std::make_shared<gpu::Program>(vertex, fragment, constants);
    placed_[full_screen.get()] = {full_screen, program};
    return program;
}

void EffectStages::prune() {
    std::erase_if(placed_, [](const auto& entry) { return entry.second.full_screen.use_count() == 1; });
}

void EffectStages::draw(const Cover& cover, const gpu::BlendState& blend) {
    struct Instance {
        std::array<Vec2, 3> corners;
        std::array<float, 4> tint;
    };
    const Instance instance{cover.corners, cover.tint.floats()};
    const Passes::Streamed room = passes_.stream(sizeof instance);
    std::memcpy(room.bytes.data(), &instance, sizeof instance);
    const RowLayout rows{.stride = sizeof instance};
    const VertexSource source{room.range, &rows, true};
    passes_.draw({.state = {.topology = gpu::Topology::TriangleStrip,
                            .blend = blend,
                            .depth_write = false,
                            .depth_test = gpu::Compare::Always},
                  .sources = {&source, 1},
                  .count = 4});
}

void EffectStages::draw_onto(const std::shared_ptr<Sheet>& sheet, FunctionRef<void()> body) {
    const ColorTarget target{sheet, std::array<float, 4>{}};
    passes_.run({.colors = {&target, 1}}, body);
}

} // namespace molt
