#pragma once

#include "core/geometry.h"

#include <vector>

namespace molt {

/// Shares out an area among small rectangles, in rows of like heights. Nothing is ever given back.
class Shelves {
public:
    explicit Shelves(Size area = {}) : area_(area) {}

    /// Empty if there is no room.
    [[nodiscard]] PixelRect take(Size size);

private:
    Size area_;
    std::vector<PixelRect> filled_; ///< The part of each row that is taken, from the top.
};

} // namespace molt
