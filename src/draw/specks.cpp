#include "draw/specks.h"

namespace molt {
namespace {

constexpr std::size_t least_count = 256;
/// In pixels. Beyond it, shading twice the area costs more than the second triangle.
constexpr float longest_side = 4.5f;
/// Quads at a time, so that their vertices are still in the cache when they are copied.
constexpr std::size_t chunk_size = 4096;

/// In sides of the sprite, how far the triangle starts before it and how far it reaches; as in quads.wgsl.
constexpr float margin = 0.05f, reach = 2 + 3 * margin;
/// In pixels. It settles a pixel whose centre is on an edge as a GPU does: top and left are in.
constexpr float tie_break = 1.f / 256;

} // namespace

bool Specks::upload(const DrawList& list, const Batch& batch) {
    if (!software_ || batch.count < least_count || batch.last_kind != Quad::Kind::Sprite ||
        batch.state.blend == gpu::Blend::Replace)
        return false;
    const Size size = batch.state.target->size();
    if (static_cast<float>(std::max(size.width, size.height)) * guard_band > max_image_side)
        return false; // as a viewport
    const Vec2 pixel{2 / static_cast<float>(size.width),
                     2 / static_cast<float>(size.height)}; // in clip space
    const Vec2 nudge{-tie_break * pixel.x, tie_break * pixel.y}, limit = pixel * longest_side;
    const auto fits = [&](Vec2 side) { return std::abs(side.x) <= limit.x && std::abs(side.y) <= limit.y; };

    chunk_.resize(chunk_size * 3);
    for (std::size_t first = batch.first, end = first + batch.count; first < end; first += chunk_size) {
        Vertex* out = chunk_.data();
        for (const Quad& quad : list.quads().subspan(first, std::min(chunk_size, end - first))) {
            const auto [corner, right, bottom] = quad.corners;
            const Vec2 across = right - corner, down = bottom - corner;
            if (!fits(across) || !fits(down)) return false;
            const Vec2 start = (corner + nudge - (across + down) * margin) * (1 / guard_band);
            const Vec2 span{quad.data[2] - quad.data[0], quad.data[3] - quad.data[1]};
            const Vec2 uv = Vec2{quad.data[0], quad.data[1]} - span * margin;
            *out++ = {start, uv, quad.color};
            *out++ = {start + across * (reach / guard_band), {uv.x + span.x * reach, uv.y}, quad.color};
            *out++ = {start + down * (reach / guard_band), {uv.x, uv.y + span.y * reach}, quad.color};
        }
        vertices_.reserve(list.quads().size() * 3 * sizeof(Vertex));
        vertices_.write(first * 3 * sizeof(Vertex), std::as_bytes(std::span(chunk_.data(), out)));
    }
    return true;
}

} // namespace molt
