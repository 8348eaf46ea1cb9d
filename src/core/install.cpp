#include "core/install.h"

#include "core/utf8.h"

#include <SDL3/SDL_filesystem.h>
#include <ranges>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <link.h>
#endif

namespace molt {
namespace {

std::filesystem::path program_folder() {
    const char* base = SDL_GetBasePath();
    return to_path(base ? base : ".");
}

/// libmolt's, if this code is in that and not in the program itself.
std::optional<std::filesystem::path> library_folder() {
#ifdef __GLIBC__
    static const std::filesystem::path file = [] {
        Dl_info info;
        void* found = nullptr;
        if (!dladdr1(reinterpret_cast<void*>(&program_folder), &info, &found, RTLD_DL_LINKMAP))
            return std::filesystem::path();
        std::error_code ignored; // a program's own name is empty here, and so is its canonical form
        return std::filesystem::canonical(static_cast<const link_map*>(found)->l_name, ignored);
    }();
    if (!file.empty()) return file.parent_path();
#endif
    return std::nullopt;
}

} // namespace

std::string_view version() {
    return MOLT_VERSION;
}

std::optional<std::filesystem::path> packed_folder() {
    if (library_folder()) return std::nullopt;
    std::error_code ignored;
    if (!std::filesystem::is_directory(program_folder() / "lib" / "molt", ignored)) return std::nullopt;
    return program_folder();
}

std::filesystem::path module_folder() {
    if (const auto folder = library_folder()) return *folder / "molt";
    return (packed_folder().value_or(program_folder() / "..") / "lib" / "molt").lexically_normal();
}

std::optional<std::filesystem::path> find_on_path(std::string_view program) {
#ifdef _WIN32
    constexpr char separator = ';';
#else
    constexpr char separator = ':';
#endif
    const char* path = SDL_getenv_unsafe("PATH");
    for (const auto folder : std::views::split(std::string_view(path ? path : ""), separator)) {
        std::filesystem::path file = to_path({folder.begin(), folder.end()}) / to_path(program);
        // A relative folder could be the game's own.
        if (std::error_code ignored; file.is_absolute() && std::filesystem::is_regular_file(file, ignored))
            return file;
    }
    return std::nullopt;
}

} // namespace molt
