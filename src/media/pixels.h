#pragma once

#include "core/color.h"
#include "core/geometry.h"

#include <vector>

namespace molt {

/// The longest side of an image, in pixels. Every WebGPU device has textures this large.
inline constexpr int max_image_side = 8192;

/// An RGBA8 image with straight alpha, in rows from the top.
struct Pixels {
    Size size;
    std::vector<Color> data;

    Pixels() = default;
    explicit Pixels(Size of_size, Color fill = transparent)
        : size(of_size),
          data(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height), fill) {}

    friend bool operator==(const Pixels&, const Pixels&) = default;

    [[nodiscard]] Color& at(int x, int y) { return data[index(x, y)]; }
    [[nodiscard]] const Color& at(int x, int y) const { return data[index(x, y)]; }

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) +
               static_cast<std::size_t>(x);
    }
};

} // namespace molt
