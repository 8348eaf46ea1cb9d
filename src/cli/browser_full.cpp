// What makes the full web engine: it has every module that a browser can run.

#include "core/linked_modules.h"
#include "world/physics/solver.h"

extern "C" const molt::physics::solver::Module* molt_physics_module_1();

molt::detail::ModuleEntry molt::find_linked_module(std::string_view entry) {
    if (entry == physics::solver::entry_name)
        return reinterpret_cast<detail::ModuleEntry>(&molt_physics_module_1);
    return nullptr;
}
