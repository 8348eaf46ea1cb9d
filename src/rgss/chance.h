#pragma once

#include "rgss/runtime.h"

#include <chrono>

namespace molt::rgss {

/// What differs from one run to the next unless a replay says otherwise: the seed and the clocks.
class Chance final : public Part {
public:
    explicit Chance(Runtime& runtime) : runtime_(runtime) {}

    /// As `Game::random_mark`. The scripts' VM keeps it up to date.
    std::uint32_t random_mark = 0;

    [[nodiscard]] std::uint64_t seed() const;
    /// Whether the run is recorded or replayed. If not, the scripts may read the system's clocks.
    [[nodiscard]] bool journalled() const;

    // These go through the journal.

    /// Since about the start. It never goes back.
    [[nodiscard]] std::int64_t milliseconds();
    /// Milliseconds since 1970.
    [[nodiscard]] std::int64_t time();
    /// The seconds that local time is ahead, given what the system says.
    [[nodiscard]] std::int64_t zone(std::int64_t own) const;

private:
    [[nodiscard]] std::int64_t read_clock(std::int64_t own);

    Runtime& runtime_;
    /// A whole second, so that the clock's fraction is that of the time, which the journal doesn't keep.
    std::chrono::sys_seconds origin_ =
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    std::int64_t last_told_ = 0, ahead_ = 0; ///< In milliseconds. The second is in whole seconds too.
};

} // namespace molt::rgss
