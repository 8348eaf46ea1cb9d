#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace molt {

/// In bytes. A larger file, on disk or in a zip, is refused from its stated size.
inline constexpr std::uint64_t max_file_size = std::uint64_t{1} << 30;

/// Throws if `size` is over the limit for the file called `name`.
void check_file_size(std::string_view name, std::uint64_t size);

/// Throws if the archive called `name` takes so many bytes to list its files, each of which costs memory.
void check_index_size(std::string_view name, std::uint64_t size);

/// A whole regular file. Anything else, such as a folder, a pipe or a device, is an error and never
/// blocks. For paths that the user gave Molt; a game's own go through `Files`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// The same, with errors that call the file `name`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::string_view name);

/// Writes a whole file, making its folders. A regular or new file is replaced in one step, so that a
/// reader sees the old content or the new. A device or a pipe, like /dev/stdout, is written in place,
/// which waits for its reader.
void write_file(const std::filesystem::path& path, std::string_view content);

} // namespace molt
