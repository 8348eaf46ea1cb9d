#include "core/module.h"

#include "core/error.h"
#include "core/install.h"
#include "core/utf8.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_loadso.h>

namespace molt {

std::string module_path(std::string_view file) {
    const std::filesystem::path path = module_folder() / to_path(file);
    if (std::error_code ignored; packed_folder() && !std::filesystem::exists(path, ignored))
        molt::fail(
            R"(this game was packed without the module "{0}"; pack it with the setting modules = {{ "{0}" }})",
            to_utf8(path.stem()).substr(std::string_view("molt_").size()));
    return to_utf8(path);
}

detail::ModuleEntry detail::find_module_entry(std::string_view feature, std::string_view file,
                                              const char* entry) {
    SDL_SharedObject* object = SDL_LoadObject(module_path(file).c_str());
    const SDL_FunctionPointer function = object ? SDL_LoadFunction(object, entry) : nullptr;
    if (!function)
        molt::fail("{0} needs Molt's {0} module, which is missing or broken: {1}", feature, SDL_GetError());
    return function;
}

} // namespace molt
