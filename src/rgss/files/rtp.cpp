#include "rgss/files/rtp.h"

#include "core/error.h"
#include "core/utf8.h"
#include "files/data_folder.h"
#include "files/disk.h"
#include "rgss/files/disk_names.h"
#include "rgss/files/text.h"

#include <array>
#include <cstdlib>
#include <ranges>

namespace molt::rgss {
namespace {

namespace fs = std::filesystem;

struct Maker {
    std::string_view product, registry_name, usual_rtp;
};
constexpr std::array<Maker, 3> makers{
    {{"XP", "RGSS", "Standard"}, {"VX", "RGSS2", "RPGVX"}, {"VX Ace", "RGSS3", "RPGVXAce"}}};

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::optional<fs::path> find_folder(const fs::path& start, std::string_view path) {
    return start.empty() ? std::nullopt : DiskNames().find(start, path, DiskNames::Want::Folder);
}

/// Wine's registry is laid out like an ini, with its names quoted and its backslashes doubled.
std::optional<std::string> registered(const fs::path& prefix, const Maker& maker, std::string_view name) {
    if (std::error_code ignored; !fs::is_regular_file(prefix / "system.reg", ignored)) return std::nullopt;
    const std::string text = read_file(prefix / "system.reg");
    const std::string key = fmt(R"(\\Enterbrain\\{}\\RTP])", maker.registry_name);
    for (std::size_t at = 0; (at = text.find(key, at)) != std::string::npos; at += key.size()) {
        const Ini section("[RTP" +
                          text.substr(at + key.size() - 1, text.find("\n[", at) - at - key.size() + 1));
        if (std::optional<std::string> path = section.get("RTP", fmt("\"{}\"", name))) return path;
    }
    return std::nullopt;
}

std::optional<fs::path> find_under_wine(const Maker& maker, std::string_view name) {
    fs::path prefix = to_path(variable("WINEPREFIX"));
    if (prefix.empty() && !variable("HOME").empty()) prefix = to_path(variable("HOME")) / ".wine";
    if (prefix.empty()) return std::nullopt;
    std::vector<std::string> places;
    if (const std::optional<std::string> path = registered(prefix, maker, name); path && path->size() > 2)
        places = {fmt("dosdevices/{}", *path), fmt("drive_{}{}", path->front(), path->substr(2))};
    for (const char* programs : {"Program Files (x86)", "Program Files"})
        places.push_back(
            fmt("drive_c/{}/Common Files/Enterbrain/{}/{}", programs, maker.registry_name, name));
    for (const std::string& place : places)
        if (std::optional<fs::path> folder = find_folder(prefix, place)) return folder;
    return std::nullopt;
}

std::vector<fs::path> given_folders(const Launch& launch) {
    std::error_code ignored;
    for (const fs::path& folder : launch.rtp)
        if (!fs::is_directory(folder, ignored)) fail("--rtp {}: there is no such folder", to_utf8(folder));
    std::vector<fs::path> folders = launch.rtp;
    const std::string list = variable("MOLT_RTP");
    for (const auto part : std::views::split(list, ':'))
        if (const fs::path folder = to_path({part.begin(), part.end()}); fs::is_directory(folder, ignored))
            folders.push_back(fs::absolute(folder));
    return folders;
}

} // namespace

Rtps find_rtps(const Launch& launch, const Ini& ini) {
    const Maker& maker = makers.at(static_cast<std::size_t>(launch.version) - 1);
    std::vector<std::string> names;
    for (const char* key : {"RTP", "RTP1", "RTP2", "RTP3"})
        if (std::string name = ini.get("Game", key).value_or(""); !name.empty())
            names.push_back(std::move(name));
    // A game that names none has often left out a file that its maker's computer had all the same.
    const bool named = !names.empty();
    if (!named) names.emplace_back(maker.usual_rtp);

    Rtps rtps;
    for (const fs::path& folder : given_folders(launch)) {
        const std::size_t before = rtps.folders.size();
        for (const std::string& name : names)
            if (std::optional<fs::path> inner = find_folder(folder, name)) rtps.folders.push_back(*inner);
        if (rtps.folders.size() == before) rtps.folders.push_back(folder);
    }
    const fs::path home = DataFolder("rtp").root();
    for (const std::string& name : names)
        for (const std::optional<fs::path>& folder : {find_folder(home, name), find_under_wine(maker, name)})
            if (folder) rtps.folders.push_back(fs::absolute(*folder));

    std::string wanted, searched;
    for (const std::string& name : names) wanted += fmt("{}\"{}\"", wanted.empty() ? "" : " and ", name);
    for (const fs::path& folder : rtps.folders) searched += fmt(" or {}", legible(to_utf8(folder)));
    rtps.advice = fmt(
        "it isn't in the game's files{}. {} RPG Maker {}'s RTP {}: give its folder with --rtp DIR or "
        "MOLT_RTP",
        searched, named ? "The game wants" : "The game names no RTP, but may need", maker.product, wanted);
    if (!home.empty()) rtps.advice += ", or put it in " + legible(to_utf8(home / to_path(names[0])));
    return rtps;
}

} // namespace molt::rgss
