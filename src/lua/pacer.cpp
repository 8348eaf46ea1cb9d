#include "lua/pacer.h"

#include <algorithm>

namespace molt::lua {
namespace {

/// Multipliers. Lua's own is 200, and one of 0 would ask for a whole cycle.
constexpr double usual = 45, least = 4, hurried = 200, most = 100'000;

/// Lua counts freeing an object as it does marking a field, which takes a fraction of the time. So a sweep is
/// held to freeing this many bytes for each one allocated.
constexpr double freed_per_byte = 2.5;

/// A heap that is this many times what was last found alive is collected at Lua's own pace.
constexpr std::ptrdiff_t most_growth = 3;

} // namespace

int Pacer::multiplier(const Heap& heap) {
    const auto step = static_cast<double>(step_bytes_);
    if (heap.threshold != last_.threshold) {
        const auto freed = static_cast<double>(last_.in_use + step_bytes_ - heap.threshold);
        rate_ = freed > 0 ? std::clamp(given_ * freed_per_byte * step / freed, least, usual) : usual;
        if (heap.marked < last_.marked) live_ = last_.marked;
        if (heap.in_use / most_growth > std::max(live_, heap.marked)) rate_ = hurried;
    }
    last_ = heap;
    // Lua takes one step however far a large block has overshot, and forgets the rest.
    const auto overshoot = static_cast<double>(std::max(heap.in_use - heap.threshold, std::ptrdiff_t{0}));
    given_ = std::clamp(rate_ * (1 + overshoot / step), least, most);
    return static_cast<int>(given_);
}

} // namespace molt::lua
