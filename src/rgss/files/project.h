#pragma once

// What a game's ini says, and what its files show where that is silent.

#include "rgss/files/ini.h"
#include "rgss/launch.h"

namespace molt {
class Log;
struct Settings;
} // namespace molt

namespace molt::rgss {

/// Empty if the game has none. Throws if it is damaged.
[[nodiscard]] Ini read_game_ini(const Launch& launch);

/// The game's encrypted archive, if it has one.
[[nodiscard]] std::optional<std::filesystem::path> archive_of(const Launch& launch);

/// 1, 2 or 3. Throws if nothing tells.
[[nodiscard]] int version_of(const Launch& launch, const Ini& ini);

// For these, `launch` must have its version.
[[nodiscard]] std::string scripts_of(const Launch& launch, const Ini& ini);
/// In bytes, for what has a `MemoryShare`.
[[nodiscard]] std::uint64_t memory_limit_of(const Launch& launch, const Ini& ini);
[[nodiscard]] Settings settings_of(const Launch& launch, const Ini& ini, const Log& log);

} // namespace molt::rgss
