#include "runtime/journal/storage.h"

#include "core/error.h"
#include "files/disk.h"
#include "files/path.h"
#include "runtime/journal/journal.h"

#include <random>

namespace molt {
namespace {

namespace fs = std::filesystem;

fs::path make_temporary_folder() {
    std::random_device random;
    std::error_code error;
    const fs::path folder =
        fs::temp_directory_path(error) / fmt("molt-data-{:08x}{:08x}", random(), random());
    if (!error && fs::create_directory(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
    if (error) fail("can't make a temporary folder for this run's saves: {}", error.message());
    return folder;
}

} // namespace

Storage::~Storage() {
    remove_copies();
}

void Storage::remove_copies() {
    std::error_code ignored;
    if (copies_) fs::remove_all(copies_->root(), ignored);
    copies_.reset();
    copied_.clear();
}

void Storage::start_again() {
    remove_copies();
    touched_.clear();
}

void Storage::start_afresh() {
    start_again();
    originals_.clear();
}

Entry::Bytes Storage::read_real(const std::string& path) const {
    const std::optional<fs::path> file = isolated_ ? std::nullopt : real_.find(path);
    return file ? Entry::Bytes(read_file(*file, path)) : std::nullopt;
}

void Storage::make_copy(const std::string& path, const Entry::Bytes& content) {
    if (!copies_) copies_ = DataFolder::at(make_temporary_folder());
    if (content) write_file(copies_->path_for_writing(path), *content);
    copied_.insert(path);
}

void Storage::touch(const std::string& path, bool replacing) {
    if (touched_.contains(path) || (!journal_.noting() && !is_sealed())) return;
    const bool known = originals_.contains(path);
    if (!known) originals_.emplace(path, read_real(path));
    if (known || is_sealed()) make_copy(path, originals_[path]);
    if (!replacing) journal_.note(Entry::DataFile{path, originals_[path]});
    touched_.insert(path);
}

std::vector<Entry::DataFile> Storage::isolated_files() const {
    std::vector<Entry::DataFile> files;
    for (const std::string& path : copied_)
        if (const std::optional<fs::path> file = copies_ ? copies_->find(path) : std::nullopt)
            files.push_back({path, read_file(*file, path)});
    return files;
}

std::optional<fs::path> Storage::find(std::string_view path) {
    const std::string normal = normalize_path(path);
    touch(normal, false);
    return (copies_ && copied_.contains(normal) ? *copies_ : real_).find(normal);
}

fs::path Storage::path_for_writing(std::string_view path, bool replacing) {
    const std::string normal = normalize_path(path);
    touch(normal, replacing);
    if (!copies_ || !copied_.contains(normal)) return real_.path_for_writing(path);
    if (is_sealed()) return copies_->path_for_writing(path);

    // What is replaced is left alone until then, so that a failed write loses nothing.
    fs::path file = real_.path_for_writing(path);
    std::error_code ignored;
    if (const std::optional<fs::path> copy = copies_->find(normal); copy && !replacing)
        write_file(file, read_file(*copy, normal));
    else if (!replacing)
        fs::remove(file, ignored);
    copied_.erase(normal);
    return file;
}

} // namespace molt
