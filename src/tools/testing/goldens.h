#pragma once

#include "api/test_options.h"
#include "media/pixels.h"

#include <filesystem>
#include <set>

namespace molt::tools {

/// The pictures in a game's tests/golden/, and those that failed to match them in tests/failures/.
class Goldens {
public:
    /// With `update`, a golden that is missing or differs is written instead, once.
    Goldens(std::filesystem::path game, bool update) : game_(std::move(game)), update_(update) {}

    /// Throws unless `frame` looks like the golden. Returns the golden's path if it has been written.
    std::optional<std::string> check(const Pixels& frame, std::string_view name,
                                     const api::ScreenOptions& options);

private:
    std::filesystem::path game_;
    bool update_;
    std::set<std::string> checked_; ///< In this run.
};

} // namespace molt::tools
