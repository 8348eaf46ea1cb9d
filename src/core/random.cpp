#include "core/random.h"

#include <bit>

namespace molt {

Random::Random(std::uint64_t seed, std::uint64_t stream) : state_{seed, 0xff, stream, 0} {
    for (int i = 0; i < 16; ++i) next(); // spreads the seed over the state
}

std::uint64_t Random::next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(b * 5, 7) * 9;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

std::uint64_t Random::up_to(std::uint64_t limit) {
    const std::uint64_t mask = limit == 0 ? 0 : ~std::uint64_t{0} >> std::countl_zero(limit);
    std::uint64_t value = next() & mask;
    while (value > limit) value = next() & mask;
    return value;
}

} // namespace molt
