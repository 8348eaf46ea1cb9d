#pragma once

#include "core/log.h"
#include "files/files.h"
#include "tools/pack/item.h"

namespace molt::tools {

/// Does for the game's `items` what a browser can't: compiles Slang and imports models, into files under
/// .molt/, and turns a WAV of a rare encoding into a plain one. Throws if a shader doesn't compile.
///
/// True if the game has a file that only the full engine decodes.
[[nodiscard]] bool add_browser_media(const Files& files, Items& items, const Log& log);

} // namespace molt::tools
