#include "files/user_data.h"

#include "core/utf8.h"

#include <SDL3/SDL_stdinc.h>

namespace molt {
namespace {

namespace fs = std::filesystem;

/// Empty unless the variable holds an absolute path, as the XDG specification asks.
fs::path folder_from_environment(const char* variable, const char* below = "") {
    const char* value = SDL_getenv_unsafe(variable);
    const fs::path folder = to_path(value ? value : "");
    return folder.is_absolute() ? folder / below : fs::path();
}

} // namespace

/// The folder that SDL_GetPrefPath starts from. That function can't be used: it makes its folders.
fs::path user_data_folder() {
#if defined(_WIN32)
    return folder_from_environment("APPDATA");
#elif defined(__APPLE__)
    return folder_from_environment("HOME", "Library/Application Support");
#else
    const fs::path chosen = folder_from_environment("XDG_DATA_HOME");
    return chosen.empty() ? folder_from_environment("HOME", ".local/share") : chosen;
#endif
}

} // namespace molt
