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

class Encloser {
public:
    explicit Encloser(Size target) {
        const Vec2 pixel{2 / static_cast<float>(target.width), 2 / static_cast<float>(target.height)};
        nudge_ = {-tie_break * pixel.x, tie_break * pixel.y};
        limit_ = pixel * longest_side;
    }

    /// Writes three vertices, unless the quad is too large.
    [[gnu::always_inline]] bool enclose(const Quad& quad, Specks::Vertex* out) const {
        constexpr float band = Specks::guard_band;
        const auto [corner, right, bottom] = quad.corners;
        const Vec2 across = right - corner, down = bottom - corner;
        if (!fits(across) || !fits(down)) return false;
        const Vec2 start = (corner + nudge_ - (across + down) * margin) * (1 / band);
        const Vec2 span{quad.data[2] - quad.data[0], quad.data[3] - quad.data[1]};
        const Vec2 uv = Vec2{quad.data[0], quad.data[1]} - span * margin;
        out[0] = {start, uv, quad.color};
        out[1] = {start + across * (reach / band), {uv.x + span.x * reach, uv.y}, quad.color};
        out[2] = {start + down * (reach / band), {uv.x, uv.y + span.y * reach}, quad.color};
        return true;
    }

    [[nodiscard]] Quad nudged(Quad quad) const {
        for (Vec2& corner : quad.corners) corner = corner + nudge_;
        return quad;
    }

private:
    [[nodiscard]] bool fits(Vec2 side) const {
        return std::abs(side.x) <= limit_.x && std::abs(side.y) <= limit_.y;
    }

    Vec2 nudge_, limit_; ///< In clip space.
};

} // namespace

bool Specks::suit(const Batch& batch) const {
    const Size size = batch.state.target->size();
    const float viewport = static_cast<float>(std::max(size.width, size.height)) * guard_band;
    return software_ && batch.drawn() >= least_count && batch.last_kind == Quad::Kind::Sprite &&
           batch.state.blend != gpu::Blend::Replace && viewport <= max_image_side;
}

bool Specks::upload(const DrawList& list, const Batch& batch, std::span<const Quad> quads) {
    if (!suit(batch)) return false;
    const Encloser encloser(batch.state.target->size());
    chunk_.resize(chunk_size * 3);
    for (std::size_t first = 0; first < quads.size(); first += chunk_size) {
        Vertex* out = chunk_.data();
        for (const Quad& quad : quads.subspan(first, std::min(chunk_size, quads.size() - first))) {
            if (!encloser.enclose(quad, out)) return false;
            out += 3;
        }
        vertices_.reserve(list.quads().size() * 3 * sizeof(Vertex));
        vertices_.write((batch.first + first) * 3 * sizeof(Vertex),
                        std::as_bytes(std::span(chunk_.data(), out)));
    }
    return true;
}

std::optional<Quad> Specks::enclose(const Quad& model, const Batch& crowd) const {
    std::array<Vertex, 3> at;
    const Encloser encloser(crowd.state.target->size());
    if (!suit(crowd) || !encloser.enclose(model, at.data())) return std::nullopt;
    if (crowd.crowd == Crowd::Posed) return encloser.nudged(model);
    return Quad{{at[0].position, at[1].position, at[2].position},
                {at[0].uv.x, at[0].uv.y, at[1].uv.x, at[2].uv.y}};
}

} // namespace molt
