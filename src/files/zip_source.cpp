#include "core/bytes.h"
#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/path.h"
#include "files/source.h"

#include <zip.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>

namespace molt {
namespace {

struct Entry {
    zip_uint64_t index = 0;
    zip_uint64_t size = 0; ///< As the header states it, which may be a lie.
    bool is_link = false;
};

/// By normalised path. Folders end in `/`, though many zips have no entries for theirs.
using Entries = std::map<std::string, Entry>;
using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

std::uint64_t wide_number(std::string_view bytes, std::size_t at) {
    return little_endian(bytes.substr(at, 4)) | std::uint64_t{little_endian(bytes.substr(at + 4, 4))} << 32;
}

/// libzip reads all of a zip's index before it can be asked about it. So this looks first, at each record
/// near the end that could be the one that says where the index is. Any other fault is left to libzip.
void check_stated_index(const std::string& name) {
    constexpr std::size_t record = 22, locator = 20, zip64_record = 56;
    constexpr std::uint64_t searched = 128 << 10; // a comment of 64 kB may follow, and libzip allows more
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(to_path(name), error);
    if (error) return;
    std::ifstream file(to_path(name), std::ios::binary);
    const auto read = [&](std::uint64_t from, std::size_t count) {
        std::string bytes(count, '\0');
        file.clear();
        file.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), static_cast<std::streamsize>(count));
        return bytes;
    };
    const std::uint64_t near_end = std::min(size, searched);
    const std::string tail = read(size - near_end, static_cast<std::size_t>(near_end));
    for (std::size_t at = 0; at + record <= tail.size(); ++at) {
        if (tail.compare(at, 4, "PK\5\6") != 0) continue;
        std::uint64_t length = little_endian(tail.substr(at + 12, 4)),
                      start = little_endian(tail.substr(at + 16, 4));
        if (at >= locator && tail.compare(at - locator, 4, "PK\6\7") == 0) {
            const std::string zip64 = read(wide_number(tail, at - locator + 8), zip64_record);
            length = wide_number(zip64, 40);
            start = wide_number(zip64, 48);
        }
        if (length <= size && start <= size - length) check_index_size(name, length);
    }
}

Archive open_archive(const std::string& name) {
    check_stated_index(name);
    int code = 0;
    Archive archive(zip_open(name.c_str(), ZIP_RDONLY, &code), zip_discard);
    if (archive) return archive;
    if (code == ZIP_ER_NOZIP) fail("{}: is not a folder or a zip, or is a zip that was cut short", name);
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string reason = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (code == ZIP_ER_OPEN) fail("{}: can't be read: {}", name, reason);
    fail("{}: the zip is damaged: {}", name, reason);
}

/// Nothing for a name that points outside, or that is macOS's store of file attributes.
std::optional<std::string> entry_path(std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (fmt("/{}/", name).find("/../") != std::string::npos) return std::nullopt;
    try {
        std::string path = normalize_path(name);
        if (name.ends_with('/')) path += '/';
        if (path.empty() || path == "/" || path.starts_with("__MACOSX/")) return std::nullopt;
        return path;
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool is_link(zip_t* archive, zip_uint64_t index) {
    constexpr zip_uint32_t type_mask = 0170000, link_type = 0120000;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && (attributes >> 16 & type_mask) == link_type;
}

Entries read_entries(zip_t* archive, std::string_view name) {
    Entries entries;
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t header;
        if (zip_stat_index(archive, index, 0, &header) != 0)
            fail("{}: the zip is damaged: {}", name, zip_strerror(archive));
        if (header.encryption_method != ZIP_EM_NONE)
            fail("{}: the zip is encrypted; make it again without a password", name);
        if (auto path = entry_path(header.name))
            entries[std::move(*path)] = {index, header.size, is_link(archive, index)};
    }
    return entries;
}

/// The one folder that holds everything but what file managers leave around, with its `/`, or "".
std::string sole_top_folder(const Entries& entries) {
    std::string top;
    for (const auto& [path, entry] : entries) {
        if (path.starts_with('.') || path == "Thumbs.db" || path == "desktop.ini") continue;
        const std::size_t slash = path.find('/');
        if (slash == std::string::npos || !path.starts_with(top)) return {};
        top = path.substr(0, slash + 1);
    }
    return top;
}

class ZipSource final : public Source {
public:
    explicit ZipSource(std::string name)
        : name_(std::move(name)), archive_(open_archive(name_)),
          entries_(read_entries(archive_.get(), name_)), root_(sole_top_folder(entries_)) {}

    [[nodiscard]] Kind kind(const std::string& path) const override {
        if (const auto file = entries_.find(root_ + path); !path.empty() && file != entries_.end())
            return file->second.is_link ? Kind::Unreadable : Kind::File;
        const std::string prefix = folder_prefix(path);
        const auto first = entries_.lower_bound(prefix);
        return first != entries_.end() && first->first.starts_with(prefix) ? Kind::Folder : Kind::Missing;
    }

    [[nodiscard]] std::string read(const std::string& path) const override {
        const Entry& entry = entries_.at(root_ + path);
        if (entry.is_link) fail("{}: is a symbolic link in {}; zip the file itself", path, name_);
        check_file_size(path, entry.size);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
            zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
        if (!file) fail("{}: can't be unpacked from {}: {}", path, name_, zip_strerror(archive_.get()));

        // Memory grows with the data that really comes, up to one byte past the stated size. Trying
        // for that byte catches an understated size, and makes libzip verify the checksum.
        const auto limit = static_cast<std::size_t>(entry.size) + 1;
        std::string content;
        content.reserve(limit); // which costs nothing until it is written to, and saves holding two copies
        while (content.size() < limit) {
            const std::size_t had = content.size();
            content.resize(std::min(limit, had + (1 << 20)));
            const zip_int64_t got = zip_fread(file.get(), content.data() + had, content.size() - had);
            if (got < 0) fail("{}: is damaged in {}: {}", path, name_, zip_file_strerror(file.get()));
            content.resize(had + static_cast<std::size_t>(got));
            if (got == 0) break;
        }
        if (content.size() != entry.size)
            fail("{}: is damaged in {}: it is not the {} bytes that its header says", path, name_,
                 entry.size);
        return content;
    }

    void list(const std::string& folder, std::vector<std::string>& names) const override {
        const std::string prefix = folder_prefix(folder);
        for (auto entry = entries_.upper_bound(prefix);
             entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
            if (entry->second.is_link) continue;
            const std::string_view below = std::string_view(entry->first).substr(prefix.size());
            const std::string_view name = below.substr(0, std::min(below.find('/'), below.size()) + 1);
            if (names.empty() || names.back() != name) names.emplace_back(name);
        }
    }

private:
    [[nodiscard]] std::string folder_prefix(const std::string& folder) const {
        return folder.empty() ? root_ : root_ + folder + '/';
    }

    std::string name_;
    Archive archive_;
    Entries entries_;
    std::string root_;
};

} // namespace

std::unique_ptr<Source> open_zip(const std::filesystem::path& file) {
    return std::make_unique<ZipSource>(to_utf8(file));
}

} // namespace molt
