#pragma once

#include <filesystem>
#include <string>

namespace molt::tools::haxe {

/// What the compiler said, with each place as "file:line:" from `folder`, and its source line beneath.
struct Messages {
    std::string errors;
    std::string remarks; ///< Warnings, and all that a compile that succeeded has printed.

    [[nodiscard]] static Messages of(std::string_view said, bool succeeded,
                                     const std::filesystem::path& folder);
};

} // namespace molt::tools::haxe
