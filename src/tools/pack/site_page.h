#pragma once

#include "tools/pack/item.h"

namespace molt::tools {

/// The files of a site that its page loads, besides the game's zip.
inline constexpr std::string_view site_engine_name = "engine.wasm.gz", site_script_name = "engine.js.gz",
                                  site_player_name = "player.js";

/// The kit's `page` with its blanks filled in. It names each of `files` with a hash of the content, so that
/// no browser's cache can answer with that of an earlier pack.
[[nodiscard]] std::string fill_in_page(std::string_view page, std::string_view title, const Items& files);

} // namespace molt::tools
