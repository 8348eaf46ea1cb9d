#include "rgss/files/paths.h"

#include "core/utf8.h"
#include "files/disk.h"
#include "files/durable.h"
#include "files/rpg_maker.h"
#include "rgss/files/project.h"
#include "rgss/files/text.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

namespace fs = std::filesystem;

/// What `name` may stand for, best first.
std::vector<std::string> candidates(std::string_view name, Paths::Use use, int version) {
    if (use == Paths::Use::Data) {
        const std::string_view extension = version == 1 ? "rxdata" : version == 2 ? "rvdata" : "rvdata2";
        return {std::string(name), fmt("{}.{}", name, extension)};
    }
    std::vector<std::string_view> extensions;
    if (use == Paths::Use::Image) extensions = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp"};
    if (use == Paths::Use::Sound)
        extensions = {".ogg", ".wav", ".mp3", ".mid", ".midi", ".flac", ".opus", ".wma"};
    std::vector<std::string> paths;
    paths.reserve(extensions.size() + 1);
    for (const std::string_view extension : extensions) paths.push_back(fmt("{}{}", name, extension));
    const bool complete = std::ranges::any_of(
        extensions, [key = folded(name)](std::string_view extension) { return key.ends_with(extension); });
    paths.emplace(complete ? paths.begin() : paths.end(), name);
    return paths;
}

std::string archive_key(std::string_view path) {
    std::string key;
    for (const std::string& name : split_path(legible(path))) key += folded(name) + '/';
    return key;
}

} // namespace

Paths::Paths(Runtime& runtime)
    : runtime_(runtime), ini_(read_game_ini(runtime.launch())), rtps_(find_rtps(runtime.launch(), ini_)),
      folders_(rtps_.folders) {
    folders_.insert(folders_.begin(), runtime.launch().folder);
    if (const std::optional<fs::path> file = archive_of(runtime.launch())) {
        archive_ = open_rgss_archive(*file);
        index_archive("");
    }
}

Paths::~Paths() = default;

void Paths::index_archive(const std::string& folder) {
    std::vector<std::string> names;
    archive_->list(folder, names);
    for (const std::string& name : names) {
        const std::string path = folder.empty() ? name : fmt("{}/{}", folder, name);
        if (!name.ends_with('/'))
            archived_.try_emplace(archive_key(path), path);
        else if (name != "/")
            index_archive(path.substr(0, path.size() - 1));
    }
}

Paths::File Paths::read_from_disk(const fs::path& file, Use use) const {
    const fs::path relative = file.lexically_normal().lexically_relative(folders_[0]);
    const bool inside = !relative.empty() && *relative.begin() != "..";
    const std::string path = to_utf8(inside ? relative : file);
    // The engine watches what it has read, but follows no link out of the game.
    const bool watched = inside && runtime_.engine().watching() && use != Use::Data &&
                         is_within(resolve_links(file), resolve_links(folders_[0]));
    return {path, watched ? runtime_.engine().files().read(path) : read_file(file, path)};
}

std::optional<Paths::File> Paths::find(std::string_view name, Use use) {
    if (name.size() > max_path_length || name.find('\0') != std::string_view::npos) return std::nullopt;
    const std::vector<std::string> paths = candidates(name, use, runtime_.version());
    const auto look_in = [&](const fs::path& folder) -> std::optional<File> {
        for (const std::string& path : paths)
            if (const auto file = disk_.find(folder, path, DiskNames::Want::File))
                return read_from_disk(*file, use);
        return std::nullopt;
    };
    if (name.starts_with('/'))
        if (std::optional<File> file = look_in("/")) return file;
    if (archive_)
        for (const std::string& path : paths)
            if (const auto found = archived_.find(archive_key(path)); found != archived_.end())
                return File{found->second, archive_->read(found->second)};
    for (const fs::path& folder : folders_)
        if (std::optional<File> file = look_in(folder)) return file;
    return std::nullopt;
}

std::optional<Paths::File> Paths::read(std::string_view name, Use use) {
    if (std::optional<File> file = find(name, use)) return file;
    const std::string shown = legible(name.substr(0, name.find('\0')));
    if (use != Use::Image && use != Use::Sound) throw Failure(Failure::Kind::NoEntry, shown);
    if (!runtime_.launch().placeholders)
        throw Failure(Failure::Kind::NoEntry, fmt("{} ({})", shown, rtps_.advice));
    runtime_.warn_once(fmt("{}: not found, so {}", shown,
                           use == Use::Image ? "a placeholder stands in for it" : "it is silent"));
    return std::nullopt;
}

void Paths::write(std::string_view name, std::string_view bytes) {
    if (name.empty()) throw Failure(Failure::Kind::NoEntry, "");
    const fs::path file = resolve_links(fs::absolute(to_path(disk_.spelling(name))));
    if (std::error_code ignored; !fs::is_directory(file.parent_path(), ignored))
        throw Failure(Failure::Kind::NoEntry, legible(name));
    write_durably(file, bytes, legible(name));
}

std::vector<std::string> Paths::list(std::string_view folder) {
    std::vector<std::string> names;
    const std::string prefix = archive_key(folder);
    for (const auto& [key, path] : archived_)
        if (key.starts_with(prefix) && key.find('/', prefix.size()) + 1 == key.size())
            names.push_back(legible(path.substr(path.rfind('/') + 1)));
    std::ranges::sort(names);
    for (const fs::path& root : folders_)
        if (const auto found = disk_.find(root, folder, DiskNames::Want::Folder))
            for (const std::string& name : disk_.list(*found))
                if (std::error_code ignored; fs::is_regular_file(*found / to_path(name), ignored))
                    names.push_back(legible(name));
    std::set<std::string> seen;
    std::erase_if(names, [&](const std::string& name) { return !seen.insert(folded(name)).second; });
    return names;
}

} // namespace molt::rgss
