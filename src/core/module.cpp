#include "core/module.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_loadso.h>

namespace molt {

detail::ModuleEntry detail::find_module_entry(std::string_view feature, std::string_view file,
                                              const char* entry) {
    SDL_SharedObject* object = SDL_LoadObject(to_utf8(module_folder() / to_path(file)).c_str());
    const SDL_FunctionPointer function = object ? SDL_LoadFunction(object, entry) : nullptr;
    if (!function)
        molt::fail("{0} needs Molt's {0} module, which is missing or broken: {1}", feature, SDL_GetError());
    return function;
}

} // namespace molt
