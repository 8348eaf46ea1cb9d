#include "files/data_folder.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/utf8.h"
#include "files/path.h"
#include "files/user_data.h"

namespace molt {
namespace {

namespace fs = std::filesystem;

/// In bytes. File systems allow 255, but Windows has little more than that for a whole path.
constexpr std::size_t longest_name = 100;

bool is_windows_device(std::string_view name) {
    std::string stem(name.substr(0, name.find('.')));
    for (char& c : stem)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9')
        return stem.starts_with("com") || stem.starts_with("lpt");
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

/// Players' saves are found by this name, so the result for a given id must never change.
std::string folder_name(std::string_view id) {
    if (id.empty()) return "unnamed";
    constexpr std::u32string_view forbidden = U"/\\:*?\"<>|\x7f";
    std::string name;
    for (std::size_t offset = 0; offset < id.size();) {
        if (name.size() >= longest_name) return fmt("{}-{:016x}", name, stable_hash(id));
        const std::size_t start = offset;
        const char32_t c = next_character(id, offset);
        // A dot at the start hides the folder, and Windows drops dots and spaces at the end.
        const bool bad_edge = (c == '.' || c == ' ') && (start == 0 || offset == id.size());
        const bool illegal =
            c < ' ' || c == replacement_character || forbidden.find(c) != std::u32string_view::npos;
        name += bad_edge || illegal ? "_" : id.substr(start, offset - start);
    }
    return is_windows_device(name) ? "_" + name : name;
}

} // namespace

DataFolder::DataFolder(std::string_view id) : root_(user_data_folder()) {
    if (!root_.empty()) root_ = root_ / "molt" / to_path(folder_name(id));
}

DataFolder DataFolder::at(fs::path root) {
    DataFolder folder("");
    folder.root_ = std::move(root);
    return folder;
}

fs::path DataFolder::path_for_writing(std::string_view path) const {
    const std::string normal = normalize_path(path);
    if (normal.empty()) fail("\"{}\": names no file to write", path);
    if (root_.empty()) fail("{}: there is no data folder to write to; set HOME or XDG_DATA_HOME", normal);

    const fs::path file = confine(root_, normal, "data folder");
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (fs::is_directory(status)) fail("{}: is a folder, not a file", normal);
    if (fs::is_other(status)) fail("{}: is a pipe, socket or device, not a file", normal);
    fs::create_directories(file.parent_path(), error);
    if (error) fail("{}: can't make the folder {}: {}", normal, to_utf8(file.parent_path()), error.message());
    return file;
}

std::optional<fs::path> DataFolder::find(std::string_view path) const {
    const std::string normal = normalize_path(path);
    if (root_.empty()) return std::nullopt;
    fs::path file = confine(root_, normal, "data folder");
    std::error_code error, ignored;
    if (fs::is_regular_file(file, error)) return file;
    // What can't be looked at may well be there.
    if ((error == std::errc::permission_denied || error == std::errc::io_error) && fs::exists(root_, ignored))
        fail("{}: can't be read: {}", normal, error.message());
    return std::nullopt;
}

bool DataFolder::blocked(std::string_view path) const {
    const fs::path file = root_ / to_path(normalize_path(path));
    std::error_code ignored;
    return !root_.empty() && fs::exists(fs::symlink_status(file, ignored)) &&
           !fs::is_regular_file(file, ignored);
}

} // namespace molt
