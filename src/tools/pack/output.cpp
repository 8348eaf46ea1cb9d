#include "tools/pack/output.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "files/files.h"
#include "tools/pack/archives.h"
#include "tools/pack/interruption.h"

#include <zlib.h>

#include <random>

namespace molt::tools {
namespace {

namespace fs = std::filesystem;

/// A line for each other file of a pack, by which the next one knows what it may replace.
constexpr std::string_view program_receipt = "lib/molt/packed.txt", site_receipt = ".molt-packed.txt";

constexpr std::string_view scratch_prefix = ".molt-pack-";

/// All that is in `folder`, but for the scratch folders of this pack and of any that were killed.
std::vector<fs::path> names_in(const fs::path& folder) {
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (!to_utf8(entry.path().filename()).starts_with(scratch_prefix))
            names.push_back(entry.path().filename());
    return names;
}

std::string receipt_line(const std::string& path, uLong checksum) {
    return fmt("{:08x} {}\n", checksum, path);
}

std::string receipt_line(const std::string& path, const Item& item) {
    uLong checksum = 0;
    read_item(item, [&](std::string_view piece) {
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
    });
    return receipt_line(path, checksum);
}

/// Where its receipt is, or "" if it is no pack.
std::string_view receipt_in(const fs::path& folder) {
    std::error_code ignored;
    for (const std::string_view path : {program_receipt, site_receipt})
        if (fs::is_regular_file(folder / path, ignored)) return path;
    return "";
}

bool is_zipped_site(const fs::path& file) {
    return zip_checksums(file).contains(std::string(site_receipt));
}

/// The first thing in a zipped site that packing didn't put there as it is, or "".
std::string first_zipped_stranger(const fs::path& file) {
    Files files;
    files.mount(file);
    const std::string receipt = files.read(site_receipt);
    for (const auto& [path, checksum] : zip_checksums(file))
        if (path != site_receipt && receipt.find(receipt_line(path, checksum)) == std::string::npos)
            return path;
    return "";
}

/// The first thing in `folder` that packing didn't put there as it is, or "".
std::string first_stranger(const fs::path& folder) {
    const std::string_view receipt_path = receipt_in(folder);
    const std::string receipt = receipt_path.empty() ? "" : read_file(folder / receipt_path);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        std::string path = to_utf8(entry.path().lexically_relative(folder));
        if (path.starts_with(scratch_prefix)) continue;
        const fs::file_status status = entry.symlink_status();
        const bool listed =
            receipt.find(fmt(" {}{}", path, fs::is_directory(status) ? '/' : '\n')) != std::string::npos;
        if (path == receipt_path || (listed && fs::is_directory(status))) continue;
        if (!listed || !fs::is_regular_file(status) ||
            receipt.find(receipt_line(path, Item{entry.path()})) == std::string::npos)
            return path;
    }
    return "";
}

std::uintmax_t write_folder(const fs::path& folder, const Items& items) {
    using enum fs::perms;
    std::uintmax_t bytes = 0;
    for (const auto& [path, item] : items) {
        Interruption::check();
        const fs::path file = folder / to_path(path);
        fs::create_directories(file.parent_path());
        if (item.source.empty())
            write_file(file, item.content);
        else
            fs::copy_file(item.source, file);
        fs::permissions(file, owner_read | owner_write | group_read | others_read |
                                  (item.executable ? owner_exec | group_exec | others_exec : none));
        bytes += fs::file_size(file);
    }
    return bytes;
}

/// Moves what `folder` holds to `old`, and what `made` holds to `folder`: all of that, or none. The folder
/// itself stays, since it may be a mount point or a shell's working directory.
void replace_contents(const fs::path& folder, const fs::path& made, const fs::path& old) {
    fs::create_directory(old);
    std::vector<std::pair<fs::path, fs::path>> moves;
    for (const fs::path& name : names_in(folder)) moves.emplace_back(folder / name, old / name);
    for (const fs::path& name : names_in(made)) moves.emplace_back(made / name, folder / name);
    std::size_t done = 0;
    try {
        for (; done < moves.size(); ++done) fs::rename(moves[done].first, moves[done].second);
    } catch (const fs::filesystem_error&) {
        while (done-- > 0) fs::rename(moves[done].second, moves[done].first);
        throw;
    }
}

} // namespace

bool is_pack(const fs::path& path) {
    const std::string name = to_utf8(path);
    return !receipt_in(path).empty() || (name.ends_with("gz") && is_own_tar_gz(path)) ||
           (name.ends_with(".zip") && is_zipped_site(path));
}

Output::Output(const fs::path& given, Kind kind) try
    : name_(to_utf8(given)), kind_(kind),
      archive_(kind == Kind::Site ? name_.ends_with(".zip")
                                  : name_.ends_with(".tar.gz") || name_.ends_with(".tgz")) {
    const std::string_view own_ending = kind == Kind::Site ? ".zip" : ".tar.gz";
    if (name_.empty()) fail("-o needs the name of a folder or a {}", own_ending);
    for (const std::string_view ending : {".zip", ".tar", ".gz", ".tgz", ".xz", ".bz2", ".zst", ".7z"})
        if (!archive_ && name_.ends_with(ending))
            fail("{}: a {} is a folder, or an archive that ends in {}", name_,
                 kind == Kind::Site ? "web pack" : "pack", own_ending);
    path_ = fs::weakly_canonical(fs::absolute(given));
    if (!path_.has_filename()) path_ = path_.parent_path();
    check_replaceable();

    // A rename can't cross file systems.
    fs::path near = archive_ ? path_.parent_path() : path_;
    while (!fs::exists(near)) near = near.parent_path();
    std::random_device random;
    scratch_ = near / fmt("{}{:08x}{:08x}", scratch_prefix, random(), random());
    fs::create_directory(scratch_);
} catch (const fs::filesystem_error& error) {
    fail("{}: can't be written: {}", to_utf8(given), error.code().message());
}

Output::~Output() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
}

void Output::check_replaceable() const {
    const fs::file_status status = fs::symlink_status(path_);
    if (!fs::exists(status) || (archive_ && kind_ == Kind::Program && is_own_tar_gz(path_))) return;
    if (archive_ ? kind_ == Kind::Program || !is_zipped_site(path_) : !fs::is_directory(status))
        fail("{}: is there already, and `molt pack` didn't make it; remove it, or choose another name",
             name_);
    if (const std::string stranger = archive_ ? first_zipped_stranger(path_) : first_stranger(path_);
        !stranger.empty())
        fail("{}: has \"{}\", which `molt pack` didn't make or which has changed since; move that, or choose "
             "another {}",
             name_, stranger, archive_ ? "name" : "folder");
}

std::uintmax_t Output::publish(Items items, const std::string& top) try {
    std::string receipt;
    for (const auto& [path, item] : items) receipt += receipt_line(path, item);
    items[std::string(kind_ == Kind::Site ? site_receipt : program_receipt)].content = receipt;

    const fs::path made = scratch_ / "new";
    if (archive_ && kind_ == Kind::Site) add_to_zip(made, items);
    if (archive_ && kind_ == Kind::Program) write_tar_gz(made, items, top);
    const std::uintmax_t bytes = archive_ ? fs::file_size(made) : write_folder(made, items);

    check_replaceable(); // again, since time has passed
    Interruption::check();
    fs::create_directories(path_.parent_path());
    if (!archive_ && fs::exists(path_))
        replace_contents(path_, made, scratch_ / "old");
    else
        fs::rename(made, path_);
    return bytes;
} catch (const fs::filesystem_error& error) {
    fail("{}: can't be written: {}", name_, error.code().message());
}

} // namespace molt::tools
