#include "draw/shelves.h"

namespace molt {

PixelRect Shelves::take(Size size) {
    PixelRect* best = nullptr;
    for (PixelRect& shelf : filled_)
        if (shelf.height >= size.height && shelf.width + size.width <= area_.width &&
            (!best || shelf.height < best->height))
            best = &shelf;
    const int top = filled_.empty() ? 0 : filled_.back().y + filled_.back().height;
    const bool snug = best && best->height * 2 <= size.height * 3;
    if (!snug && size.width <= area_.width && top + size.height <= area_.height)
        best = &filled_.emplace_back(PixelRect{0, top, 0, size.height});
    if (!best) return {};
    best->width += size.width;
    return {best->width - size.width, best->y, size.width, size.height};
}

} // namespace molt
