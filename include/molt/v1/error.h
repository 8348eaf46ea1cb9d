#pragma once

#include "molt/v1/export.h"

#include <stdexcept>
#include <string>

namespace molt::v1 {

/// What Molt throws: a missing file, no display, a call at the wrong time. `what()` is fit to show to a user.
class MOLT_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A failure in a game's Lua. `what()` is the whole report: the message, the line at fault and the traceback.
class MOLT_API ScriptError : public Error {
public:
    ScriptError(const std::string& report, const std::string& message, const std::string& traceback)
        : Error(report), message_(message), traceback_(traceback) {}

    /// Such as "main.lua:3: attempt to call a nil value".
    [[nodiscard]] std::string message() const { return message_.what(); }
    /// Empty if no Lua was running, as for a syntax error in main.lua.
    [[nodiscard]] std::string traceback() const { return traceback_.what(); }

private:
    std::runtime_error message_, traceback_; ///< Unlike strings, these are copied without throwing.
};

} // namespace molt::v1
