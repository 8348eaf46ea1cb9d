#include "core/install.h"

namespace molt {

std::string_view version() {
    return MOLT_VERSION;
}

// The page's files are in memory, and the player makes this folder there for a packed game.
std::filesystem::path module_folder() {
    return "/lib/molt";
}

std::optional<std::filesystem::path> packed_folder() {
    if (std::error_code ignored; !std::filesystem::is_directory(module_folder(), ignored))
        return std::nullopt;
    return "/";
}

} // namespace molt
