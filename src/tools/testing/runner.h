#pragma once

#include "gpu/adapter.h"

#include <filesystem>
#include <optional>

namespace molt::tools {

struct TestRequest {
    std::string path = "."; ///< A game's folder, or one file in its tests/.
    std::string filter;
    std::filesystem::path junit; ///< Empty for none.
    std::optional<gpu::Backend> backend;
    bool update = false, verbose = false;
};

/// Runs a game's tests, each in an engine of its own, and reports on stdout as it goes. Returns whether all
/// passed. Throws if there are none.
[[nodiscard]] bool run_tests(const TestRequest& request);

} // namespace molt::tools
