#include "files/durable.h"

#include "core/error.h"

#include <cerrno>
#include <cstdio>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace molt {
namespace {

namespace fs = std::filesystem;

constexpr const char* unfinished = ".unfinished";
/// A younger unfinished file may be another process's, and still being written.
constexpr std::chrono::minutes abandoned_after(10);

#ifdef _WIN32
std::FILE* create(const fs::path& path) {
    return _wfopen(path.c_str(), L"wbx");
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void sync_folder(const fs::path&) {}
#else
std::FILE* create(const fs::path& path) {
    return std::fopen(path.c_str(), "wbx");
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

/// Not every file system can, and by now the change has been made, so a failure is passed over.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
#endif

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_new(const fs::path& path, std::string_view content) {
    std::FILE* file = create(path);
    if (!file) return last_error();
    const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                         std::fflush(file) == 0 && sync_file(file);
    const std::error_code error = written ? std::error_code() : last_error();
    return std::fclose(file) == 0 || error ? error : last_error();
}

/// Removes what killed writes have left.
void sweep(const fs::path& folder) {
    const auto limit = fs::file_time_type::clock::now() - abandoned_after;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (entry->path().extension() == unfinished && entry->last_write_time(ignored) < limit)
            fs::remove(entry->path(), ignored);
}

} // namespace

void write_durably(const fs::path& path, std::string_view content, std::string_view name) {
    const fs::path folder = path.parent_path();
    sweep(folder);

    std::error_code ignored;
    const bool first = !fs::exists(path, ignored);
    std::random_device random;
    const fs::path temporary = folder / fmt(".{:08x}{:08x}{}", random(), random(), unfinished);
    std::error_code error = write_new(temporary, content);
    if (!error) fs::rename(temporary, path, error);
    if (error) {
        fs::remove(temporary, ignored);
        fail("{}: can't be written: {}", name, error.message());
    }

    sync_folder(folder);
    // The folders above a new file may be as new as it is.
    for (fs::path above = folder; first && above.has_relative_path();) {
        above = above.parent_path();
        sync_folder(above);
    }
}

void remove_durably(const fs::path& path, std::string_view name) {
    std::error_code error;
    if (fs::remove(path, error)) sync_folder(path.parent_path());
    if (error) fail("{}: can't be deleted: {}", name, error.message());
}

} // namespace molt
