#include "files/save_file.h"

#include <charconv>
#include <zlib.h>

namespace molt {
namespace {

constexpr std::string_view magic = "molt-save ";
constexpr std::size_t checksum_size = 4;

std::string checksum(std::string_view bytes) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    std::string stored;
    for (std::size_t i = 0; i < checksum_size; ++i) stored += static_cast<char>(crc >> (8 * i));
    return stored;
}

} // namespace

SaveFile SaveFile::parse(std::string_view bytes) {
    if (bytes.empty()) throw SaveDamage("its file is empty");
    if (bytes.size() < magic.size() + checksum_size) throw SaveDamage("its file is cut short");
    if (!bytes.starts_with(magic)) throw SaveDamage("its file doesn't start as a save does");

    const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
    if (!bytes.ends_with(checksum(checked)))
        throw SaveDamage("its checksum is wrong, so its file has been changed or cut short");

    SaveFile file;
    const char* end = checked.data() + checked.size();
    const char* after = std::from_chars(checked.data() + magic.size(), end, file.version).ptr;
    if (file.version == 0 || after == end || *after != '\n') throw SaveDamage("its file names no version");
    file.body = {after + 1, end};
    return file;
}

std::string SaveFile::wrap(std::string_view body) {
    std::string bytes = fmt("{}{}\n", magic, save_version);
    bytes.reserve(bytes.size() + body.size() + checksum_size);
    bytes += body;
    bytes += checksum(bytes);
    return bytes;
}

} // namespace molt
