#include "core/install.h"

#include "core/utf8.h"

#include <SDL3/SDL_filesystem.h>

namespace molt {

std::string_view version() {
    return MOLT_VERSION;
}

std::filesystem::path module_folder() {
    const char* base = SDL_GetBasePath();
    return (to_path(base ? base : ".") / ".." / "lib" / "molt").lexically_normal();
}

} // namespace molt
