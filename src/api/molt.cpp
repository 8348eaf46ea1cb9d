#include "api/molt.h"

#include "draw/passes/services.h"

namespace molt::api {

Stats stats(Engine& engine) {
    const GpuServices& gpu = engine.gpu();
    const gpu::ObjectCounts objects =
        engine.open_device() ? engine.open_device()->count_objects() : gpu::ObjectCounts();
    return {engine.stats(),
            {static_cast<int>(engine.images().size())},
            {static_cast<int>(engine.fonts().size())},
            {objects.shader_modules, objects.pipelines, objects.buffers, objects.textures,
             static_cast<int>(gpu.readbacks.under_way()), gpu.buffer_uploads}};
}

} // namespace molt::api
