#pragma once

#include "core/error.h"

namespace molt {

/// A failure in a game's own code. The message starts with the file and line.
class ScriptError : public Error {
public:
    using Error::Error;

    /// `error` itself if it is one, or else one with its message.
    [[nodiscard]] static ScriptError from(const Error& error);

    std::string excerpt; ///< The line at fault after its number, where it is known.
    std::string traceback;

    /// Takes the excerpt from `source`, if it has such a line.
    void show_line(std::string_view source, int line);

    /// All of it, for the log.
    [[nodiscard]] std::string report() const;
};

} // namespace molt
