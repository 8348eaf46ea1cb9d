#pragma once

#include "api/test_options.h"
#include "media/pixels.h"

#include <cstdio>

namespace molt::lua {

/// One run of a test file, in a game of its own. The caller fills in the first part, and the game the rest.
struct Trial {
    struct Test {
        std::string name;
        api::TestOptions options;
    };

    std::string file;
    /// The test to call once the file has run. Without one, the run only finds out what the file declares.
    std::optional<std::string> test;
    bool before = false; ///< Calls that test's `before` instead.
    std::int64_t frame_limit = 0;
    /// Takes what scripts print. It must outlive the engine.
    std::FILE* output = nullptr;
    /// Throws unless the frame looks like the golden of that name.
    std::function<void(const Pixels& frame, std::string_view name, const api::ScreenOptions&)> check_screen;

    /// Runs the game's `init`, the file and the test, and steps the engine as they ask. A failure throws.
    std::function<void()> run;
    std::vector<Test> declared;
};

} // namespace molt::lua
