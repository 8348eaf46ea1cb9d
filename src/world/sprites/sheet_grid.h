#pragma once

#include "core/geometry.h"

namespace molt::world {

/// How an image is cut into tiles or frames, in its own pixels. They are numbered from 1, row by row.
struct SheetGrid {
    static constexpr int most_parts = 65'535;

    Size part;
    int margin = 0;  ///< Above the first row, and left of the first column.
    int spacing = 0; ///< Between neighbours.

    /// How many whole parts an image of that size has, across and down.
    [[nodiscard]] Size count(const Rect& image) const {
        const auto fit = [&](float side, int own) {
            return std::max(0, (static_cast<int>(side) - margin + spacing) / (own + spacing));
        };
        return {fit(image.width, part.width), fit(image.height, part.height)};
    }

    /// These count from 0.
    [[nodiscard]] PixelRect at(int column, int row) const {
        return {margin + column * (part.width + spacing), margin + row * (part.height + spacing), part.width,
                part.height};
    }
};

} // namespace molt::world
