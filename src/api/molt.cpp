#include "api/molt.h"

#include "draw/passes/services.h"
#include "runtime/inspector/inspector.h"
#include "world/actors/pictures.h"
#include "world/stage.h"

namespace molt::api {

Stats stats(Engine& engine) {
    const GpuServices& gpu = engine.gpu();
    const gpu::ObjectCounts objects =
        engine.open_device() ? engine.open_device()->count_objects() : gpu::ObjectCounts();
    const world::Stage& stage = engine.stage();
    const ImageLoader& loader = stage.pictures->loader();
    const auto frames = engine.inspector().frames();
    return {
        engine.stats(),
        {engine.images().size() + loader.missing(), stage.pictures->references(), loader.pending(),
         engine.images().loads},
        {static_cast<int>(engine.fonts().size())},
        {objects.shader_modules, objects.pipelines, objects.buffers, objects.textures,
         static_cast<int>(gpu.readbacks.under_way()), gpu.buffer_uploads},
        {stage.actors.size(), stage.actors.bytes(), stage.step_time, stage.draw_time},
        {engine.game() ? engine.game()->memory().bytes : 0, frames.empty() ? 0 : frames.back().collector}};
}

} // namespace molt::api
