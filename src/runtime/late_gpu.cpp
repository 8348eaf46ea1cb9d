#include "runtime/late_gpu.h"

#include "core/error.h"
#include "draw/passes/services.h"
#include "gpu/late.h"
#include "runtime/engine.h"

namespace molt {

void hear_from_gpu(GpuServices& gpu, bool paused) {
    const gpu::LateNews news = gpu::take_late_news();
    if (news.refusal) gpu.shaders.judge_again();
    if (!news.error.empty() && !paused) fail("the GPU reports: {}", news.error);
}

bool awaits_readbacks(Engine& engine, FunctionRef<bool()> send) {
    if (!gpu::answers_late() || engine.gpu().readbacks.under_way() == 0) return false;
    if (!send()) return true;
    if (gpu::Device* device = engine.open_device()) device->wait_until_idle();
    return gpu::download_overdue();
}

} // namespace molt
