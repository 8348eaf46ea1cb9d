#include "rgss/files/project.h"

#include "core/error.h"
#include "core/log.h"
#include "core/utf8.h"
#include "files/disk.h"
#include "media/pixels.h"
#include "rgss/files/disk_names.h"
#include "rgss/files/text.h"
#include "runtime/settings.h"

#include <charconv>

namespace molt::rgss {
namespace {

namespace fs = std::filesystem;

// By version.
using Extensions = std::array<std::string_view, 3>;
constexpr Extensions data_extensions{".rxdata", ".rvdata", ".rvdata2"};
constexpr Extensions archive_extensions{".rgssad", ".rgss2a", ".rgss3a"};

std::optional<fs::path> find_file(const Launch& launch, std::string_view path) {
    return DiskNames().find(launch.folder, path, DiskNames::Want::File);
}

int version_by_extension(std::string_view file, const Extensions& extensions) {
    for (std::size_t index = 0; index < extensions.size(); ++index)
        if (folded(file).ends_with(extensions[index])) return static_cast<int>(index) + 1;
    return 0;
}

std::string usual_scripts(int version) {
    return fmt("Data/Scripts{}", data_extensions.at(static_cast<std::size_t>(version) - 1));
}

/// 0 if it is absent.
int number(const Launch& launch, const Ini& ini, std::string_view section, std::string_view key, int most) {
    const std::string text = ini.get(section, key).value_or("");
    if (text.empty()) return 0;
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    // Windows reads as far as the digits go, so a comment may follow them.
    if (error != std::errc() || value < 0 || value > most)
        fail("{}: [{}] {} must be a whole number from 0 to {}, not \"{}\"", launch.ini, section, key, most,
             text);
    return value;
}

gpu::Backend backend_of(const Launch& launch, const Ini& ini, const Log& log) {
    const std::string given = ini.get("GFX", "Backend").value_or(""), name = folded(given);
    if (name == "vulkan") return gpu::Backend::Vulkan;
    if (name == "gl" || name == "opengl") return gpu::Backend::Gl;
    if (!name.empty() && name != "auto" && name != "undefined")
        log.warn(fmt("{}: [GFX] Backend can be \"vulkan\", \"gl\" or \"auto\", so \"{}\" is passed over",
                     launch.ini, given));
    return gpu::Backend::Auto;
}

} // namespace

Ini read_game_ini(const Launch& launch) {
    const std::optional<fs::path> file = find_file(launch, launch.ini);
    const std::string bytes = file ? read_file(*file, launch.ini) : "";
    Ini ini(bytes);
    const bool binary = std::ranges::any_of(bytes, [](unsigned char byte) { return byte < '\t'; });
    const bool blank = decode_text_file(bytes).find_first_not_of(" \t\r\n") == std::string::npos;
    if (ini.keys("Game").empty() && (binary || (ini.sections().empty() && !blank)))
        fail(
            "{}: is damaged: it has no [Game] section; mend it, or remove it to play with the usual settings",
            launch.ini);
    return ini;
}

std::optional<fs::path> archive_of(const Launch& launch) {
    std::vector<std::string_view> extensions(archive_extensions.begin(), archive_extensions.end());
    if (launch.version > 0)
        std::swap(extensions[0], extensions.at(static_cast<std::size_t>(launch.version) - 1));
    for (const std::string& name : {to_utf8(to_path(launch.ini).stem()), std::string("Game")})
        for (const std::string_view extension : extensions)
            if (std::optional<fs::path> file = find_file(launch, name + std::string(extension))) return file;
    return std::nullopt;
}

int version_of(const Launch& launch, const Ini& ini) {
    if (launch.version > 0) return launch.version;
    if (const int stated = number(launch, ini, "Game", "RGSS", 3)) return stated;
    if (const int version = version_by_extension(ini.get("Game", "Scripts").value_or(""), data_extensions))
        return version;
    const std::string library = folded(ini.get("Game", "Library").value_or(""));
    for (const int version : {3, 2, 1})
        if (library.find(fmt("rgss{}", version)) != std::string::npos) return version;
    if (const std::optional<fs::path> archive = archive_of(launch))
        return version_by_extension(to_utf8(*archive), archive_extensions);
    for (const int version : {3, 2, 1})
        if (find_file(launch, usual_scripts(version))) return version;
    if (!launch.script.empty()) return 3;
    fail("{}: nothing says whether it is a game for XP, VX or VX Ace: it has no Data/Scripts file or "
         "archive; set [Game] Scripts and RGSS in {}",
         to_utf8(launch.folder), launch.ini);
}

std::string scripts_of(const Launch& launch, const Ini& ini) {
    const std::string stated = ini.get("Game", "Scripts").value_or("");
    return stated.empty() ? usual_scripts(launch.version) : stated;
}

std::uint64_t memory_limit_of(const Launch& launch, const Ini& ini) {
    constexpr int usual = 4096,
                  most = 1 << 20; // in MiB; the first is all that RGSS's own 32 bits could reach
    const int stated = number(launch, ini, "Memory", "Limit", most);
    return static_cast<std::uint64_t>(stated > 0 ? stated : usual) << 20;
}

Settings settings_of(const Launch& launch, const Ini& ini, const Log& log) {
    const bool xp = launch.version == 1;
    Settings settings{.title = ini.get("Game", "Title").value_or(""),
                      .width = number(launch, ini, "Window", "Width", max_image_side),
                      .height = number(launch, ini, "Window", "Height", max_image_side),
                      .filter = gpu::Filter::Nearest,
                      .rate = xp ? 40. : 60.,
                      .backend = backend_of(launch, ini, log)};
    if (settings.title.empty()) settings.title = legible(to_utf8(launch.folder.filename()));
    if (settings.width == 0) settings.width = xp ? 640 : 544;
    if (settings.height == 0) settings.height = xp ? 480 : 416;
    return settings;
}

} // namespace molt::rgss
