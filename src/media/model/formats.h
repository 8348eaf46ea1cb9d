#pragma once

#include <array>
#include <cctype>
#include <string>
#include <string_view>

namespace molt::models {

/// The formats that Molt has been tried with. assimp's many others stay switched off.
inline constexpr std::array<std::string_view, 7> endings{"gltf", "glb", "obj", "fbx", "dae", "ply", "stl"};

/// What follows the last dot, in lower case, or "" if there is none.
[[nodiscard]] inline std::string ending_of(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    std::string ending(dot == std::string_view::npos ? "" : path.substr(dot + 1));
    for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return ending;
}

/// Up to and with the last slash of either kind.
[[nodiscard]] inline std::string folder_of(std::string_view path) {
    return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

[[nodiscard]] inline std::string file_name_of(std::string_view path) {
    return std::string(path.substr(path.find_last_of("/\\") + 1));
}

/// Whether it starts at a root or a drive.
[[nodiscard]] inline bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

} // namespace molt::models
