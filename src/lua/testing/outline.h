#pragma once

#include <optional>
#include <string>

namespace molt::lua {

/// What the text of a test file shows without running it. The defaults are for one that can't be read.
struct Outline {
    bool has_code = true, mentions_tests = true;
    /// An error about a function named like a test, which nothing calls. Other runners would, by its name.
    std::optional<std::string> uncalled_test;

    [[nodiscard]] static Outline of(std::string_view path, std::string_view bytes);
};

} // namespace molt::lua
