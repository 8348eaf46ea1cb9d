#include "core/error.h"
#include "core/utf8.h"
#include "files/source.h"

namespace molt {

// The player unpacks a game's zip before the engine starts, which spares every page a download of libzip.
std::unique_ptr<Source> open_zip(const std::filesystem::path& file) {
    fail("{}: is not a folder", to_utf8(file));
}

} // namespace molt
