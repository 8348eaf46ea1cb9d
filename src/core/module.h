#pragma once

#include <string_view>

namespace molt {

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
