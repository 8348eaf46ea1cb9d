#pragma once

#include "media/model/messages.h"

namespace molt::models {

/// What the importer makes of the model at `path`, whose bytes are `content`. Natively this runs the
/// importer, and in a browser it reads what was stored at pack time. Throws an `Error` with the cause.
[[nodiscard]] Imported import_model(std::string_view path, std::string content, ReadFile read_file);

/// The game's path for what the model at `model_path` calls `name`.
[[nodiscard]] std::string beside(std::string_view model_path, const std::string& name);

} // namespace molt::models
