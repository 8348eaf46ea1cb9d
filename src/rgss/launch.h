#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace molt::rgss {

/// Which game to run, and how.
struct Launch {
    std::filesystem::path folder; ///< Absolute.
    std::string ini = "Game.ini";
    int version = 0; ///< 1 for XP, 2 for VX and 3 for VX Ace; 0 leaves it to the game.

    // The flags with these names. The paths are absolute.
    std::vector<std::filesystem::path> rtp, preload;
    std::filesystem::path script;
    bool placeholders = false;
};

} // namespace molt::rgss
