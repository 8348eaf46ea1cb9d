#include "files/disk.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/utf8.h"

#include <cerrno>
#include <fstream>
#include <random>

namespace molt {
namespace {

namespace fs = std::filesystem;

/// Why a stream failed. The standard doesn't promise that streams set `errno`, though all of them do.
std::error_code stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_in_place(const fs::path& path, std::string_view content) {
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file.write(content.data(), static_cast<std::streamsize>(content.size()));
    file.close();
    return file ? std::error_code() : stream_error();
}

std::error_code write_by_rename(const fs::path& path, std::string_view content) {
    std::random_device random;
    // Beside the target, because a rename can't cross file systems.
    const fs::path temporary = path.parent_path() / fmt(".molt-{:08x}{:08x}.tmp", random(), random());
    std::error_code error = write_in_place(temporary, content), ignored;
    if (!error) {
        const fs::file_status old = fs::status(path, ignored);
        if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
        fs::rename(temporary, path, error);
    }
    if (error) fs::remove(temporary, ignored);
    return error;
}

} // namespace

void check_file_size(std::string_view name, std::uint64_t size) {
    if (size > max_file_size)
        fail("{}: is {} bytes, over the limit of {} GiB for one file", name, size, max_file_size >> 30);
    try {
        check_memory(size);
    } catch (const Error& error) {
        fail("{}: {}", name, error.what());
    }
}

void check_index_size(std::string_view name, std::uint64_t size) {
    constexpr std::uint64_t most = 32 << 20;
    if (size > most) fail("{}: its list of files is over the limit of {} MiB", name, most >> 20);
}

std::string read_file(const fs::path& path) {
    return read_file(path, to_utf8(path));
}

std::string read_file(const fs::path& path, std::string_view name) {
    std::error_code error;
    const fs::file_type type = fs::status(path, error).type();
    if (type == fs::file_type::not_found) fail("{}: not found", name);
    if (error) fail("{}: can't be read: {}", name, error.message());
    if (type == fs::file_type::directory) fail("{}: is a folder, not a file", name);
    if (type != fs::file_type::regular) fail("{}: is a pipe, socket or device, not a file", name);

    const std::uintmax_t stated_size = fs::file_size(path, error);
    if (error) fail("{}: can't be read: {}", name, error.message());
    check_file_size(name, stated_size);

    errno = 0;
    std::ifstream file(path, std::ios::binary);
    std::string content;
    // The file may be growing, so only a short read shows where it ends.
    for (auto wanted = static_cast<std::size_t>(stated_size) + 1; file; wanted = 1 << 16) {
        const std::size_t had = content.size();
        content.resize(had + wanted);
        file.read(content.data() + had, static_cast<std::streamsize>(wanted));
        content.resize(had + static_cast<std::size_t>(file.gcount()));
        if (content.size() > stated_size) check_file_size(name, content.size());
    }
    if (file.bad() || !file.eof()) fail("{}: can't be read: {}", name, stream_error().message());
    return content;
}

void write_file(const fs::path& path, std::string_view content) {
    const std::string name = to_utf8(path);
    if (path.empty()) fail("can't write a file with no name");
    std::error_code error;
    if (!path.has_filename() || fs::is_directory(path, error)) fail("{}: is a folder, not a file", name);

    if (!fs::exists(fs::symlink_status(path, error))) {
        error.clear();
        if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
        if (error) fail("{}: its folder can't be made: {}", name, error.message());
        error = write_by_rename(path, content);
    } else {
        // Renaming onto a link would replace the link instead of its target.
        const fs::path target = fs::canonical(path, error);
        const bool regular = !error && fs::is_regular_file(target, error);
        error = regular ? write_by_rename(target, content) : write_in_place(path, content);
    }
    if (error) fail("{}: can't be written: {}", name, error.message());
}

} // namespace molt
