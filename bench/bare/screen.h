#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace bare {

inline constexpr int width = 800, height = 600, atlas_side = 256;

/// A rectangle of the atlas, in texels.
struct Cell {
    std::uint8_t x, y, width, height;
};

constexpr Cell cell_at(auto x, auto y, auto across, auto down) {
    using Byte = std::uint8_t;
    return {static_cast<Byte>(x), static_cast<Byte>(y), static_cast<Byte>(across), static_cast<Byte>(down)};
}

constexpr float to_float(auto number) {
    return static_cast<float>(number);
}

struct Point {
    float x, y;
};

struct Sprite {
    Point centre;
    Cell cell;
    std::uint32_t color = 0xffffffff; ///< 0xAABBGGRR, premultiplied
    float angle = 0, scale = 1;
};

/// The least that draws a frame with WebGPU: one texture, one upload and one draw call, into a target that no
/// window shows.
class Screen {
public:
    /// `backend` is "vulkan" or "gl". `atlas` is premultiplied RGBA, `atlas_side` square.
    Screen(std::string_view backend, std::span<const std::uint32_t> atlas);
    ~Screen();

    void draw(std::span<const Sprite> sprites);
    /// Copies of `model` at each of `places`.
    void draw(const Sprite& model, std::span<const Point> places);

    /// How many pixels of the last frame aren't black.
    [[nodiscard]] int count_lit();

private:
    struct Gpu;
    std::unique_ptr<Gpu> gpu_;
};

} // namespace bare
