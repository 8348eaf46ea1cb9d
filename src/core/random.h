#pragma once

#include <array>
#include <cstdint>

namespace molt {

/// xoshiro256** (Blackman and Vigna), seeded as Lua seeds it, so a seed gives Lua's own sequence.
class Random {
public:
    explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0);

    std::uint64_t next();
    /// In [0, 1).
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    /// In [0, limit], without bias.
    std::uint64_t up_to(std::uint64_t limit);

private:
    std::array<std::uint64_t, 4> state_;
};

} // namespace molt
