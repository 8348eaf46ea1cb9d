#pragma once

#include "draw/text/typesetter.h"

#include <cstddef>
#include <string>
#include <vector>

// Finds the system's font files, and guesses from their names which to try first. Fontconfig would
// do this, but the path of its settings is fixed when it is built, and Molt must run from any folder.

namespace molt {

/// Which fonts suit a character best. Han characters have other forms in each East Asian region.
enum class Flavor { General, Emoji, Japanese, Korean, SimplifiedChinese, TraditionalChinese };
inline constexpr std::size_t flavor_count = 6;

/// This platform's font folders and the user's locale.
[[nodiscard]] FontSearch system_font_search();

/// The paths of the font files in `folders` and below. What can't be read is left out.
[[nodiscard]] std::vector<std::string> find_font_files(const std::vector<std::string>& folders);

/// Indices of all of `paths`, the most promising first: upright sans-serif fonts of regular weight,
/// and among them the well-known ones. It doesn't depend on the order of `paths`.
[[nodiscard]] std::vector<std::size_t> rank_font_files(const std::vector<std::string>& paths, Flavor flavor);

} // namespace molt
