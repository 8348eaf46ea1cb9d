#include "draw/passes/scratch.h"

namespace molt {

ScratchSheets::Loan ScratchSheets::borrow(const gpu::TextureShape& shape) {
    auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return !entry.lent && entry.sheet->shape() == shape; });
    if (found == entries_.end()) found = entries_.insert(found, {std::make_shared<Sheet>(shape)});
    found->lent = true;
    found->idle_frames = 0;
    return Loan(*found);
}

bool ScratchSheets::owns(const Sheet& sheet) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.sheet.get() == &sheet; });
}

void ScratchSheets::end_frame() {
    constexpr int frames_kept = 4;
    entries_.remove_if([](Entry& entry) { return !entry.lent && ++entry.idle_frames > frames_kept; });
}

} // namespace molt
