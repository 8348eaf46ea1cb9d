#pragma once

#include "rgss/files/ini.h"
#include "rgss/launch.h"

namespace molt::rgss {

/// The run-time packages: RPG Maker's own art and sound, which games use without including them.
struct Rtps {
    std::vector<std::filesystem::path> folders; ///< In the order that they are searched.
    std::string advice;                         ///< For the player, when a file is in none of them.
};

/// Looks in `--rtp`, MOLT_RTP, Molt's data folder and Wine's prefix. Throws if `--rtp` names no folder.
[[nodiscard]] Rtps find_rtps(const Launch& launch, const Ini& ini);

} // namespace molt::rgss
