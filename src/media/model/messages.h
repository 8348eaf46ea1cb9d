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

/// All that came of one run of the importer, for where it can't run.
struct Stored {
    /// A file that it asked for.
    struct Input {
        std::string path; ///< In the game.
        bool found = false;
        std::uint64_t hash = 0;
    };

    /// An embedded image that is left out, since its bytes are a part of an input.
    struct Excerpt {
        std::uint32_t image, input, start, size;
    };

    std::vector<Input> inputs;
    std::string failure; ///< If this is set, there is no model.
    Imported imported;
    std::vector<Excerpt> excerpts;
};

[[nodiscard]] std::string pack(Imported& imported);
[[nodiscard]] std::string pack(Stored& stored);

// Each throws an `Error` if `bytes` are cut short or hold too much.
[[nodiscard]] Imported unpack(std::string_view bytes);
[[nodiscard]] Stored unpack_stored(std::string_view bytes);

} // namespace molt::models
