#include "draw/passes/pass_list.h"

#include "core/error.h"
#include "gpu/download.h"

#include <bit>

namespace molt {

void PassList::grow(std::size_t more) {
    if (more > max_stream - used_)
        fail("too much drawing: a frame's uniforms and other data take at most {} MB", max_stream >> 20);
    stream_.resize(std::bit_ceil(std::max<std::size_t>(used_ + more, alignment)));
}

void PassList::discard(const Sheet& target) {
    for (Step& step : steps)
        if (const auto* render = std::get_if<Render>(&step); render && render->draws_onto(target)) step = {};
}

void PassList::reset() {
    for (const Step& step : steps)
        if (const auto* read = std::get_if<Read>(&step)) read->download->abandon();
    steps.clear();
    calls.clear();
    setups.clear();
    resources.clear();
    offsets.clear();
    used_ = 0;
    ++resets;
}

} // namespace molt
