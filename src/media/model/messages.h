#pragma once

// What the engine and the importer program say to each other. The importer asks for files one at a time, the
// model first, and ends with a `Result` or a `Failure`.

#include "media/model.h"

namespace molt::models {

enum class Kind : std::uint32_t {
    Read,    ///< From the importer: a path from the model's folder.
    Content, ///< From the engine: that file's bytes.
    Failure, ///< From either: the cause, in words.
    Result,  ///< From the importer: a packed `Imported`.
};

/// Comes before each message's bytes.
struct Header {
    Kind kind;
    std::uint32_t size;
};

struct ImageSource {
    std::string name;
    std::string bytes;              ///< Of an embedded image.
    std::vector<std::string> paths; ///< Of any other: where to look, in order, from the model's folder.
    bool optional = false;          ///< If it can't be loaded, the model does without.
    bool maybe_heights = false;     ///< Given as a normal map by a format that calls a height map the same.
};

/// A model that keeps none of its promises yet, and whose images are still to be loaded.
struct Imported {
    Model model;
    std::vector<ImageSource> images;
};

[[nodiscard]] std::string pack(Imported& imported);
/// Throws an `Error` if `bytes` are cut short or hold too much.
[[nodiscard]] Imported unpack(std::string_view bytes);

} // namespace molt::models
