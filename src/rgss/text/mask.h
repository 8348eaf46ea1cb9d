#pragma once

#include <cstdint>
#include <vector>

namespace molt::rgss {

/// How much of each pixel ink covers, from 0 to 255. It has a place, so x and y may be negative.
struct Mask {
    int left = 0, top = 0, width = 0, height = 0;
    std::vector<std::uint8_t> ink;

    Mask() = default;
    Mask(int at_x, int at_y, int of_width, int of_height)
        : left(at_x), top(at_y), width(of_width), height(of_height),
          ink(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

    [[nodiscard]] std::uint8_t* at(int x, int y) { return ink.data() + offset(x, y); }
    [[nodiscard]] const std::uint8_t* at(int x, int y) const { return ink.data() + offset(x, y); }

    /// Adds the ink of `other`, moved by `x` and `y`. What falls outside is left out.
    void stamp(const Mask& other, int x, int y);
    /// With each x multiplied by `scale`, which is at most 1, then moved right by `slant` for each pixel that
    /// it is above y = 0.
    [[nodiscard]] Mask skewed(double scale, double slant) const;
    /// Grown by a pixel all round.
    [[nodiscard]] Mask spread() const;

private:
    [[nodiscard]] std::ptrdiff_t offset(int x, int y) const {
        return std::ptrdiff_t{y - top} * width + x - left;
    }
};

} // namespace molt::rgss
