#pragma once

#include "core/log.h"
#include "files/files.h"
#include "tools/pack/item.h"

#include <set>

namespace molt::tools {

[[nodiscard]] bool is_glsl_path(const std::string& path);

/// The modules that the files in `packed` and their scripts' calls need. Throws if a script doesn't compile,
/// and warns of paths that are told apart, or would be found, only by letter case.
[[nodiscard]] std::set<std::string> find_needs(const Files& files, const Items& packed, const Log& log);

} // namespace molt::tools
