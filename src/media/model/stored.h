#pragma once

// The importer's results as a pack for the web keeps them, under .molt/models/. They are a part of its
// format.

#include "media/model/messages.h"

namespace molt::models {

struct StoredFile {
    std::string path, content;
    std::string failure; ///< Why the model didn't import, which a game that asks for it will be told.
};

/// Runs the importer on the model at `path`.
[[nodiscard]] StoredFile store(std::string_view path, ReadFile read_file);

/// As `import_model`, from what `store` made. Throws if that is missing, or was made from other files than
/// the game has now.
[[nodiscard]] Imported read_stored(std::string_view path, std::string content, ReadFile read_file);

} // namespace molt::models
