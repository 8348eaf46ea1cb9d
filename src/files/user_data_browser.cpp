#include "files/user_data.h"

namespace molt {

/// In memory. web/player/data-folder.ts fills it, and stores what changes.
std::filesystem::path user_data_folder() {
    return "/data";
}

} // namespace molt
