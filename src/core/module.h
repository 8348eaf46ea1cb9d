#pragma once

#include <array>
#include <string>
#include <string_view>

namespace molt {

/// What a packed game has only if it needs it. Each but the last is the file molt_<name> in
/// `module_folder()`.
inline constexpr auto module_names =
    std::to_array<std::string_view>({"svg", "glsl", "models", "physics", "sound", "lavapipe"});

/// Where a module's `file` is. Throws if this is a game that was packed without it.
[[nodiscard]] std::string module_path(std::string_view file);

namespace detail {
using ModuleEntry = void (*)();
ModuleEntry find_module_entry(std::string_view feature, std::string_view file, const char* entry);
} // namespace detail

/// Loads `file` from `module_folder()` and returns the table of functions that its export `entry` gives.
/// `feature` is what needs it, for the error: "SVG". The system maps a module once however often it is
/// asked. It is never unloaded, since some libraries can't be.
template <class Table>
[[nodiscard]] const Table& load_module(std::string_view feature, std::string_view file, const char* entry) {
    return *reinterpret_cast<const Table* (*)()>(detail::find_module_entry(feature, file, entry))();
}

} // namespace molt
