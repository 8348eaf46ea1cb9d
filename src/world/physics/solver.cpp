#include "world/physics/solver.h"

#include "core/error.h"
#include "core/module.h"

namespace molt::physics {
namespace {

/// Whether the processor has all the instructions that Jolt is compiled to use.
bool can_run_jolt() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("f16c") && __builtin_cpu_supports("lzcnt") &&
           __builtin_cpu_supports("popcnt");
#else
    return true;
#endif
}

} // namespace

const solver::Module& solver::load() {
    // Looking a module up costs more than making a body. A failure is tried again.
    static const Module& module = []() -> const Module& {
        // Before loading, since the library runs code as it loads.
        if (!can_run_jolt())
            fail("physics needs a processor with AVX2, BMI, F16C and LZCNT; colliders work without them");
        const auto& loaded = load_module<Module>("physics", MOLT_PHYSICS_MODULE, entry_name);
        if (!loaded.usable) fail("physics needs the build of Jolt that came with Molt, and found another");
        return loaded;
    }();
    return module;
}

} // namespace molt::physics
