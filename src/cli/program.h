#pragma once

#include <string>
#include <vector>

namespace molt::cli {

inline constexpr int failed = 1, wrong_command_line = 2;

/// Sets the process up, and returns what `body` does. If that throws, it says why and gives `failed`.
int run_program(int count, char** words,
                int (*body)(const std::string& name, std::vector<std::string> words));

/// Writes it all to stdout, and returns an exit code.
[[nodiscard]] int print(std::string_view text);

} // namespace molt::cli
