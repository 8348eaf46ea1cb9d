#pragma once

#include "media/model/messages.h"

namespace molt::models {

/// How long an importer may take, and how much longer for what it reads.
struct Patience {
    double seconds = 20, seconds_a_mebibyte = 2;
};

/// Runs the importer's `command` and serves it files until it answers. Throws an `Error` with the cause if it
/// fails, crashes or takes too long.
///
/// assimp has a process to itself because damaged files make it crash, loop and exhaust memory. Checking a
/// file first would take a second parser for each format.
[[nodiscard]] Imported run_importer(const std::vector<std::string>& command, ReadFile read_file,
                                    Patience patience = {});

} // namespace molt::models
