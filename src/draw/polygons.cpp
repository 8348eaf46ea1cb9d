// The shapes made of many quads: a solid core, and a rim one pixel wide that fades out.

#include "core/error.h"
#include "draw/canvas.h"
#include "draw/shapes.h"

#include <numeric>

namespace molt {
namespace {

using Kind = Quad::Kind;

/// The longest mitre, in half-thicknesses.
constexpr float mitre_limit = 4;

/// The points in the target's pixels, without repeats, which have no direction between them.
std::vector<Vec2>& to_pixels(Canvas& canvas, std::span<const Vec2> points, bool closed) {
    const auto apart = [](Vec2 a, Vec2 b) { return dot(a - b, a - b) > 1e-6f; };
    std::vector<Vec2>& placed = canvas.scratch.points;
    placed.clear();
    for (const Vec2 point : points) {
        const Vec2 p = canvas.transform().point(point);
        if (placed.empty() || apart(p, placed.back())) placed.push_back(p);
    }
    while (closed && placed.size() > 1 && !apart(placed.front(), placed.back())) placed.pop_back();
    return placed;
}

/// The unit vector to the left of the way from `a` to `b`, as seen on screen.
Vec2 normal(Vec2 a, Vec2 b) {
    const Vec2 along = (b - a) * (1 / length(b - a));
    return {along.y, -along.x};
}

/// From a joint to where its two edges meet once each has moved by its normal, cut at the limit.
Vec2 mitre(Vec2 before, Vec2 after) {
    const Vec2 mean = (before + after) * 0.5f;
    return mean * (1 / std::max(dot(mean, mean), 1 / (mitre_limit * mitre_limit)));
}

bool too_sharp(Vec2 before, Vec2 after) {
    return length(before + after) * 0.5f < 1 / mitre_limit;
}

/// Extrudes a line's cross-section from place to place.
class Ribbon {
public:
    Ribbon(Canvas& canvas, float pixels_thick, Color color)
        : canvas_(canvas), core_(std::max(pixels_thick - 1, 0.f) / 2), color_(color.faded(pixels_thick)) {}

    /// From the middle of the line to where it has faded out.
    [[nodiscard]] float half_width() const { return core_ + 1; }

    void extend(Vec2 point, Vec2 left) { extend(point, left, left * -1); }

    /// `left` and `right` lead from `point` to the two edges, in half-widths.
    void extend(Vec2 point, Vec2 left, Vec2 right) {
        const Section next{point + left * half_width(), point + left * core_, point + right * core_,
                           point + right * half_width()};
        if (started_) {
            canvas_.add_strip(Kind::Fade, {last_[1], next[1], last_[0], next[0]}, color_);
            if (core_ > 0) canvas_.add_strip(Kind::Solid, {last_[1], next[1], last_[2], next[2]}, color_);
            canvas_.add_strip(Kind::Fade, {last_[2], next[2], last_[3], next[3]}, color_);
        }
        last_ = next;
        started_ = true;
    }

    /// Fades out from the latest cross-section.
    void cap(Vec2 outward) {
        canvas_.add_strip(Kind::Fade, {last_[1], last_[2], last_[1] + outward, last_[2] + outward}, color_);
    }

private:
    using Section = std::array<Vec2, 4>;

    Canvas& canvas_;
    float core_;
    Color color_;
    Section last_;
    bool started_ = false;
};

/// `winding` is 1 for a polygon that runs clockwise on screen, and -1 for one that doesn't.
bool is_ear(std::span<const Vec2> points, std::span<const std::size_t> ring, Vec2 a, Vec2 b, Vec2 c,
            float winding) {
    const auto turn = [&](Vec2 from, Vec2 to, Vec2 p) { return cross(to - from, p - from) * winding; };
    if (turn(a, b, c) < 0) return false;
    return std::ranges::none_of(ring, [&](std::size_t index) {
        const Vec2 p = points[index];
        return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
    });
}

bool is_convex(std::span<const Vec2> points, float winding) {
    const std::size_t count = points.size();
    for (std::size_t a = count - 2, b = count - 1, c = 0; c < count; a = b, b = c++)
        if (!(cross(points[b] - points[a], points[c] - points[a]) * winding >= 0)) return false;
    return true;
}

/// Cuts the polygon into triangles by clipping ears, and fills `corners` with three indices for each. `ring`
/// is room for an index of each point. Gives false if the edges cross.
bool triangulate(std::span<const Vec2> points, float winding, std::span<std::size_t> ring,
                 std::span<std::size_t> corners) {
    auto add = [next = corners.begin()](std::size_t a, std::size_t b, std::size_t c) mutable {
        next = std::ranges::copy(std::array{a, b, c}, next).out;
    };
    std::iota(ring.begin(), ring.end(), 0);
    // A whole lap with no ear means that the edges cross; what is left then becomes a fan, as if convex.
    for (std::size_t at = 0, misses = 0; ring.size() > 3 && misses < ring.size();) {
        const std::size_t size = ring.size();
        const std::size_t a = ring[(at + size - 1) % size], b = ring[at], c = ring[(at + 1) % size];
        if (is_ear(points, ring, points[a], points[b], points[c], winding)) {
            add(a, b, c);
            std::shift_left(ring.begin() + static_cast<std::ptrdiff_t>(at), ring.end(), 1);
            ring = ring.first(size - 1);
            at = (at + ring.size() - 1) % ring.size();
            misses = 0;
        } else {
            at = (at + 1) % size;
            ++misses;
        }
    }
    for (std::size_t i = 2; i < ring.size(); ++i) add(ring[0], ring[i - 1], ring[i]);
    return ring.size() == 3 &&
           is_ear(points, ring, points[ring[0]], points[ring[1]], points[ring[2]], winding);
}

} // namespace

void draw_path(Canvas& canvas, std::span<const Vec2> points, bool closed, float thickness, Color color) {
    const std::vector<Vec2>& path = to_pixels(canvas, points, closed);
    const std::size_t count = path.size();
    if (count < 2 || thickness <= 0) return;
    const float scale = std::sqrt(std::abs(cross(canvas.transform().x_axis, canvas.transform().y_axis)));
    Ribbon ribbon(canvas, thickness * scale, color);

    const auto side = [&](std::size_t i) { return normal(path[i % count], path[(i + 1) % count]); };
    const auto joint = [&](std::size_t i, bool leaving_only) {
        const Vec2 before = side(i + count - 1), after = side(i);
        if (!too_sharp(before, after)) {
            ribbon.extend(path[i % count], mitre(before, after));
            return;
        }
        // The bevel is on the outside. Inside, the edges stop where they meet, so that a translucent line
        // doesn't cover itself, unless that is beyond the next point.
        const Vec2 point = path[i % count], mean = (before + after) * 0.5f;
        const float room =
            std::min(length(path[(i + count - 1) % count] - point), length(path[(i + 1) % count] - point));
        const bool meet = ribbon.half_width() < room * length(mean), turns_right = cross(before, after) > 0;
        const auto bevel = [&](Vec2 normal) {
            const Vec2 inside = meet ? mean * (1 / dot(mean, mean)) : normal;
            ribbon.extend(point, turns_right ? normal : inside, (turns_right ? inside : normal) * -1);
        };
        if (!leaving_only) bevel(before);
        bevel(after);
    };
    const auto end = [&](Vec2 point, Vec2 normal, float direction) {
        const Vec2 outward = Vec2{-normal.y, normal.x} * direction;
        ribbon.extend(point - outward * 0.5f, normal);
        ribbon.cap(outward);
    };

    if (closed) {
        for (std::size_t i = 0; i <= count; ++i) joint(i, i == 0);
        return;
    }
    end(path.front(), side(0), -1);
    for (std::size_t i = 1; i + 1 < count; ++i) joint(i, false);
    end(path.back(), side(count - 2), 1);
}

void fill_polygon(Canvas& canvas, std::span<const Vec2> points, Color color) {
    if (points.size() > max_polygon_points)
        fail("a polygon has at most {} points, and this has {}", max_polygon_points, points.size());
    const std::vector<Vec2>& outline = to_pixels(canvas, points, true);
    const std::size_t count = outline.size();
    if (count < 3) return;
    const auto after = [count](std::size_t i) { return i + 1 == count ? 0 : i + 1; };

    std::vector<Vec2>& offsets = canvas.scratch.offsets;
    if (offsets.size() < 3 * count) offsets.resize(3 * count);
    Vec2 *const normals = offsets.data(), *const inner = normals + count, *const outer = inner + count;
    float twice_area = 0, perimeter = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 edge = outline[after(i)] - outline[i];
        const float span = length(edge);
        twice_area += cross(outline[i] - outline[0], outline[after(i)] - outline[0]);
        perimeter += span;
        normals[i] = Vec2{edge.y, -edge.x} * (1 / span);
    }
    if (!(std::abs(twice_area) > 0)) return;
    const float winding = twice_area > 0 ? 1 : -1;

    // The rim straddles the edge, except on a polygon too thin to give up half a pixel.
    const float inset = std::min(0.5f, std::abs(twice_area) / perimeter / 2);
    const Affine to_clip = canvas.pixels_to_clip();
    const auto in_clip = [&](Vec2 p) {
        return Vec2{p.x * to_clip.x_axis.x, p.y * to_clip.y_axis.y} + to_clip.origin;
    };
    for (std::size_t i = 0, before = count - 1; i < count; before = i++) {
        const Vec2 outward = mitre(normals[before], normals[i]) * winding;
        inner[i] = in_clip(outline[i] - outward * inset);
        outer[i] = in_clip(outline[i] + outward * 0.5f);
    }

    const auto add = [&](Kind kind, Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        canvas.list().add(kind) = {{a, b, c}, {d.x, d.y, 0, 0}, color, kind};
    };
    if (is_convex(outline, winding)) {
        for (std::size_t i = 2; i < count; ++i) add(Kind::Solid, inner[0], inner[i - 1], inner[i], inner[i]);
    } else {
        // A sliver of the outline can turn over when it is inset, and cover its neighbours. So the inset
        // points are cut up, unless a thin part makes them cross. Clip space is upside down.
        canvas.scratch.ring.resize(count + 3 * (count - 2));
        const std::span<std::size_t> indices(canvas.scratch.ring), ring = indices.first(count),
                                                                   corners = indices.subspan(count);
        if (!triangulate({inner, count}, -winding, ring, corners))
            triangulate(outline, winding, ring, corners);
        for (std::size_t i = 0; i < corners.size(); i += 3)
            add(Kind::Solid, inner[corners[i]], inner[corners[i + 1]], inner[corners[i + 2]],
                inner[corners[i + 2]]);
    }
    for (std::size_t i = 0; i < count; ++i)
        add(Kind::Fade, inner[i], inner[after(i)], outer[i], outer[after(i)]);
}

} // namespace molt
