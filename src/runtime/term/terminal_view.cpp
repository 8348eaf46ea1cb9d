#include "runtime/term/terminal_view.h"

#include "draw/cells/half_blocks.h"
#include "runtime/overlay.h"

namespace molt {

void TerminalView::take(const Pixels& picture, Size cells, const CellGrid* text) {
    frame_.resize(cells);
    show_as_half_blocks(picture, frame_);
    if (text) lay_over(*text, frame_);
}

void TerminalView::take(Color picture, Size cells, const CellGrid* text) {
    frame_.resize(cells);
    frame_.fill(frame_.area(), {.style{.background = picture}});
    if (text) lay_over(*text, frame_);
}

const CellGrid& TerminalView::compose(Size cells, const Overlay& overlay) {
    if (overlay.empty() && frame_.size() == cells) return frame_;
    composed_ = frame_;
    composed_.resize(cells);
    overlay.draw(composed_);
    return composed_;
}

} // namespace molt
