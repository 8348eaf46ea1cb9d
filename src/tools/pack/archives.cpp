#include "tools/pack/archives.h"

#include "core/error.h"
#include "core/last_error.h"
#include "core/utf8.h"
#include "tools/pack/interruption.h"

#include <zip.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <fstream>
#include <memory>
#include <numeric>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;
using OpenZip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

constexpr std::size_t piece_size = 1 << 18, tar_block = 512;
constexpr int compression_level = 6;
/// The start of 2000, as tar and as zip write it.
constexpr unsigned tar_time = 946684800, zip_date = (2000 - 1980) << 9 | 1 << 5 | 1;

/// gzip's header with no name or time, and a comment by which Molt knows its own.
constexpr auto gzip_header = std::to_array("\x1f\x8b\x08\x10\0\0\0\0\0\x03made by molt pack");

class GzipFile {
public:
    explicit GzipFile(const fs::path& path) : file_(path, std::ios::binary) {
        constexpr int memory_level = 8;
        if (deflateInit2(&stream_, compression_level, Z_DEFLATED, -MAX_WBITS, memory_level,
                         Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
        file_.write(gzip_header.data(), gzip_header.size());
    }
    ~GzipFile() { deflateEnd(&stream_); }
    GzipFile(const GzipFile&) = delete;
    GzipFile& operator=(const GzipFile&) = delete;

    void write(std::string_view bytes, int flush = Z_NO_FLUSH) {
        stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream_.avail_in = static_cast<uInt>(bytes.size());
        checksum_ = crc32(checksum_, stream_.next_in, stream_.avail_in);
        do {
            stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
            stream_.avail_out = piece_size;
            deflate(&stream_, flush);
            file_.write(buffer_.data(), static_cast<std::streamsize>(piece_size - stream_.avail_out));
            check();
        } while (stream_.avail_out == 0);
    }

    /// Fills up tar's block.
    void pad() { write(std::string(-stream_.total_in % tar_block, '\0')); }

    void finish() {
        write("", Z_FINISH);
        for (const uLong word : {checksum_, stream_.total_in})
            for (int shift = 0; shift < 32; shift += 8) file_.put(static_cast<char>(word >> shift));
        file_.close();
        check();
    }

private:
    void check() const {
        if (!file_) fail("the archive can't be written: {}", last_error());
    }

    std::ofstream file_;
    z_stream stream_{};
    uLong checksum_ = 0;
    std::string buffer_ = std::string(piece_size, '\0');
};

/// In GNU's form, which every tar reads.
void write_tar_header(GzipFile& file, const std::string& name, char type, unsigned mode,
                      std::uintmax_t size) {
    constexpr std::size_t longest_name = 100;
    if (size >> 33 != 0) fail("{}: is over 8 GiB, too large for an archive; pack into a folder", name);
    if (name.size() > longest_name) {
        write_tar_header(file, "././@LongLink", 'L', 0644, name.size() + 1);
        file.write({name.c_str(), name.size() + 1});
        file.pad();
    }
    std::string header(tar_block, '\0');
    const auto put = [&](std::size_t at, std::string_view text) { header.replace(at, text.size(), text); };
    put(0, name.substr(0, longest_name));
    put(100, fmt("{:07o}", mode));
    put(108, "0000000"); // the user
    put(116, "0000000"); // the group
    put(124, fmt("{:011o}", size));
    put(136, fmt("{:011o}", tar_time));
    put(148, fmt("        {}", type)); // the checksum counts itself as spaces
    put(257, "ustar  ");
    const auto add = [](unsigned sum, unsigned char byte) { return sum + byte; };
    put(148, fmt("{:07o}", std::accumulate(header.begin(), header.end(), 0u, add)));
    file.write(header);
}

bool add_entry(zip_t* zip, const std::string& path, const Item& item) {
    const bool folder = path.ends_with('/');
    zip_int64_t added = -1;
    if (folder) {
        added = zip_dir_add(zip, path.c_str(), ZIP_FL_ENC_UTF_8);
    } else if (zip_source_t* source =
                   item.source.empty()
                       ? zip_source_buffer(zip, item.content.data(), item.content.size(), 0)
                       : zip_source_file(zip, to_utf8(item.source).c_str(), 0, ZIP_LENGTH_TO_END)) {
        added = zip_file_add(zip, path.c_str(), source, ZIP_FL_ENC_UTF_8);
        if (added < 0) zip_source_free(source);
    }
    const auto index = static_cast<zip_uint64_t>(added);
    const zip_uint32_t mode = folder ? 040755 : 0100644;
    return added >= 0 && zip_file_set_dostime(zip, index, 0, zip_date, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0 &&
           (folder || zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, compression_level) == 0);
}

} // namespace

void read_item(const Item& item, FunctionRef<void(std::string_view)> take) {
    if (item.source.empty()) {
        take(item.content);
        return;
    }
    std::ifstream file(item.source, std::ios::binary);
    std::string piece(piece_size, '\0');
    while (file.read(piece.data(), piece_size).gcount() > 0) {
        Interruption::check();
        take({piece.data(), static_cast<std::size_t>(file.gcount())});
    }
    if (!file.eof()) fail("{}: can't be read: {}", to_utf8(item.source), last_error());
}

void add_to_zip(const fs::path& file, const Items& items) {
    OpenZip zip(zip_open(to_utf8(file).c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) fail("{}: can't be written", to_utf8(file));
    for (const auto& [path, item] : items)
        if (!add_entry(zip.get(), path, item))
            fail("{}: can't be zipped: {}", path, std::string_view(zip_strerror(zip.get())));
    const auto cancelled = [](zip_t*, void*) { return Interruption::came() ? 1 : 0; };
    zip_register_cancel_callback_with_state(zip.get(), cancelled, nullptr, nullptr);
    if (zip_close(zip.get()) != 0) {
        Interruption::check();
        fail("the game's zip can't be written: {}", std::string_view(zip_strerror(zip.get())));
    }
    std::ignore = zip.release(); // closing has freed it
}

std::map<std::string, std::uint32_t> zip_checksums(const fs::path& file) {
    std::map<std::string, std::uint32_t> checksums;
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return checksums;
    const OpenZip zip(zip_open(to_utf8(file).c_str(), ZIP_RDONLY, nullptr), zip_discard);
    zip_stat_t entry;
    for (zip_uint64_t index = 0; zip && zip_stat_index(zip.get(), index, 0, &entry) == 0; ++index)
        checksums[entry.name] = entry.crc;
    return checksums;
}

void write_tar_gz(const fs::path& file, const Items& items, const std::string& top) {
    GzipFile archive(file);
    for (const auto& [path, item] : items) {
        const std::uintmax_t size = item.source.empty() ? item.content.size() : fs::file_size(item.source);
        write_tar_header(archive, fmt("{}/{}", top, path), '0', item.executable ? 0755 : 0644, size);
        read_item(item, [&](std::string_view piece) { archive.write(piece); });
        archive.pad();
    }
    archive.write(std::string(2 * tar_block, '\0'));
    archive.finish();
}

bool is_own_tar_gz(const fs::path& file) {
    std::array<char, gzip_header.size()> start{};
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) &&
           std::ifstream(file, std::ios::binary).read(start.data(), start.size()) && start == gzip_header;
}

} // namespace molt::tools
