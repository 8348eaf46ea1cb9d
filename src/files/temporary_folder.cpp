#include "files/temporary_folder.h"

#include "core/error.h"
#include "core/utf8.h"

#include <random>

namespace molt {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder(std::string_view purpose) {
    std::error_code error;
    std::random_device random;
    const fs::path parent = fs::temp_directory_path(error);
    path_ = parent / fmt("molt-{}-{:08x}{:08x}", purpose, random(), random());
    if (error || !fs::create_directory(path_, error))
        fail("can't make a temporary folder for {}: {}", purpose, error.message());
    fs::permissions(path_, fs::perms::owner_all, error);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::operator/(std::string_view name) const {
    return path_ / to_path(name);
}

} // namespace molt
