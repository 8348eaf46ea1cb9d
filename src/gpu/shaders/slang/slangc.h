#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>

namespace molt::gpu::slang {

/// A shader and all that it imports or includes, by their paths in the game.
struct Sources {
    std::string main;
    std::map<std::string, std::string> files;
};

/// In what slangc writes, the path of a game's file comes after this.
inline constexpr std::string_view copy_folder = "molt-game/";

struct Output {
    int status = 0;
    std::string wgsl;       ///< A module for each entry point, one after another, with #line marks.
    std::string messages;   ///< In slangc's machine-readable form.
    std::string reflection; ///< JSON, which alone has the semantics.
};

/// What MOLT_SLANGC names, or else Molt's own, or else the one on the PATH. Throws if there is none.
[[nodiscard]] std::filesystem::path find_slangc();

/// Runs slangc on a copy of `sources`. It takes a third of a second just to start, so what succeeds is kept
/// in the user's cache folder. Throws if it can't be started or doesn't finish within `limit`.
[[nodiscard]] Output run_slangc(const Sources& sources,
                                std::chrono::milliseconds limit = std::chrono::seconds(20));

} // namespace molt::gpu::slang
