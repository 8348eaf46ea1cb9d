#pragma once

#include "draw/cells/grid.h"
#include "media/pixels.h"

namespace molt {

class Overlay;

/// What a terminal shows: the game's last good picture, its grid over that, and Molt's overlay over both.
class TerminalView {
public:
    /// Each takes a good frame. `text` may be null.
    void take(const Pixels& picture, Size cells, const CellGrid* text);
    /// For one whose picture is a plain colour, or `transparent` if the game drew none.
    void take(Color picture, Size cells, const CellGrid* text);

    const CellGrid& compose(Size cells, const Overlay& overlay);

private:
    CellGrid frame_, composed_;
};

} // namespace molt
