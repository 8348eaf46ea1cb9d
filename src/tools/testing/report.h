#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace molt::tools {

struct TestResult {
    std::string file;
    std::string name; ///< Empty where the file itself is the test.
    std::optional<std::string> failure;
    std::string output;               ///< What was printed and logged.
    std::vector<std::string> written; ///< Goldens.
    double seconds = 0;

    /// What is shown, and what a filter looks in.
    [[nodiscard]] std::string title() const { return name.empty() ? file : file + ": " + name; }
};

/// Lines for a terminal. The output of a test that passed is left out, unless `verbose`.
[[nodiscard]] std::string as_text(const TestResult& result, bool verbose);
[[nodiscard]] std::string summary(std::span<const TestResult> results);

/// Well-formed whatever bytes the results hold. Those of one file must be together.
[[nodiscard]] std::string as_junit(std::span<const TestResult> results);

} // namespace molt::tools
