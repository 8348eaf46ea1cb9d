#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace molt {
class Engine;
}

/// Something that an engine or its process holds, and that a leak would make more of.
struct Gauge {
    std::string name;
    std::int64_t value = 0;
    /// How far it may wander with no leak. Loads and the collector keep their own time.
    std::int64_t noise = 2;
};

/// Always the same ones, in the same order. The memory is less what is kept for rewinding.
[[nodiscard]] std::vector<Gauge> read_gauges(molt::Engine& engine);

/// In bytes.
struct Past {
    std::int64_t journal = 0, journal_room = 0, files = 0;
};

/// What is kept for rewinding, which grows by design.
[[nodiscard]] Past measure_past(molt::Engine& engine);
