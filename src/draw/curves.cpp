#include "draw/curves.h"

#include "draw/canvas.h"
#include "draw/shapes.h"

#include <numbers>

namespace molt {
namespace {

constexpr double turn = 2 * std::numbers::pi;
/// In pixels: how far a chord may lie from its curve, and the widest gap that a circle closes.
constexpr double tolerance = 0.04, closed_gap = 0.25;
/// The tolerance holds up to a radius of 8,000 pixels.
constexpr std::size_t most_steps = 1024;
/// A squashed circle is a single quad, but one flatter than this is blurred past its tips.
constexpr float flattest_circle = 4;

Vec2 heading(double angle) {
    return {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
}

/// The corners of the chords that stand for a curve.
struct Steps {
    double start, sweep;
    std::size_t count; ///< A multiple of 4, so that an ellipse has a corner at each tip.

    Steps(double from, double to, double radius_in_pixels)
        : start(std::fmod(std::min(from, to), turn)), sweep(std::min(std::abs(to - from), turn)) {
        const double quarter = sweep * std::sqrt(radius_in_pixels / (8 * tolerance)) / 4;
        count = 4 * static_cast<std::size_t>(std::fmin(std::floor(quarter) + 1, double{most_steps} / 4));
    }

    [[nodiscard]] Vec2 operator[](std::size_t i) const {
        return heading(start + sweep * static_cast<double>(i) / static_cast<double>(count));
    }
};

/// A border that is led along an edge: a solid core, and on each side a rim one pixel wide that fades out.
class Band {
public:
    /// From the outer rim to the inner one, in the target's pixels.
    struct Section {
        std::array<Vec2, 4> points;
        float pixels_thick = 0;
    };

    Band(Canvas& canvas, float thickness, Color color)
        : canvas_(canvas), thickness_(thickness), color_(color) {}

    /// `outward` is a unit vector. The band stops at the depth `deepest`, where it would meet itself.
    [[nodiscard]] Section across(Vec2 edge, Vec2 outward, float deepest) const {
        const Affine& transform = canvas_.transform();
        const float pixel = length(transform.vector({-outward.y, outward.x})) /
                            std::abs(cross(transform.x_axis, transform.y_axis));
        const float middle = thickness_ / 2, core = std::max(thickness_ - pixel, 0.f) / 2;
        const auto at = [&](float depth) {
            return transform.point(edge - outward * std::min(middle + depth, deepest));
        };
        return {{at(-core - pixel), at(-core), at(core), at(core + pixel)}, thickness_ / pixel};
    }

    void join(const Section& from, const Section& to) {
        const auto &a = from.points, &b = to.points;
        const Color color = color_.faded(to.pixels_thick);
        canvas_.add_strip(Quad::Kind::Fade, {a[1], b[1], a[0], b[0]}, color);
        if (to.pixels_thick > 1) canvas_.add_strip(Quad::Kind::Solid, {a[1], b[1], a[2], b[2]}, color);
        if (a[3] != b[3]) canvas_.add_strip(Quad::Kind::Fade, {a[2], b[2], a[3], b[3]}, color);
    }

    /// Fades out from the core of the band's first or last section to a line between its rims.
    void cap(const Section& end) {
        const auto& p = end.points;
        canvas_.add_strip(Quad::Kind::Fade, {p[1], p[2], p[0], p[3]}, color_.faded(end.pixels_thick));
    }

private:
    Canvas& canvas_;
    float thickness_;
    Color color_;
};

double radius_in_pixels(const Canvas& canvas, float radius) {
    return double{radius} * canvas.transform().scale();
}

bool is_whole(const Canvas& canvas, const Sector& sector) {
    const double sweep = std::abs(sector.to - sector.from);
    return sweep > turn / 2 && (turn - sweep) * radius_in_pixels(canvas, sector.radius) < closed_gap;
}

Rect square_round(Vec2 centre, float radius) {
    return {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

void band_ellipse(Canvas& canvas, Vec2 centre, Vec2 radii, float thickness, Color color) {
    const float narrow = std::min(radii.x, radii.y);
    Band band(canvas, thickness, color);
    const Steps steps(0, turn, radius_in_pixels(canvas, std::max(radii.x, radii.y)));
    const auto section = [&](std::size_t i) {
        const Vec2 way = steps[i % steps.count];
        const Vec2 slope{way.x * (narrow / radii.x), way.y * (narrow / radii.y)};
        // At that depth a normal reaches the long axis.
        return band.across(centre + Vec2{way.x * radii.x, way.y * radii.y}, slope * (1 / length(slope)),
                           narrow * length(slope));
    };
    Band::Section last = section(0);
    for (std::size_t i = 1; i <= steps.count; ++i) {
        const Band::Section next = section(i);
        band.join(last, next);
        last = next;
    }
}

/// The unit vector, in pixels, that is square to a radius and on its clockwise side.
Vec2 clockwise_of(const Affine& transform, Vec2 way) {
    const Vec2 radius = transform.vector(way);
    const float mirror = cross(transform.x_axis, transform.y_axis) < 0 ? -1 : 1;
    return Vec2{-radius.y, radius.x} * (mirror / length(radius));
}

/// An arc that is less than a turn. One as thick as its radius is a pie.
void band_sector(Canvas& canvas, const Sector& sector, float thickness, Color color) {
    const Affine& transform = canvas.transform();
    const double pixels_out = radius_in_pixels(canvas, sector.radius);
    const Steps steps(sector.from, sector.to, pixels_out);
    const auto pixels_along = [&](float depth) {
        return static_cast<float>(steps.sweep * radius_in_pixels(canvas, sector.radius - depth));
    };
    // One under a pixel long is drawn a pixel long, and fainter.
    Band band(canvas, thickness, color.faded(pixels_along(thickness / 2)));

    const std::array ways{steps[0], steps[steps.count]};
    const std::array outward{clockwise_of(transform, ways[0]) * -1, clockwise_of(transform, ways[1])};
    // A pie's straight edges meet in a mitre, which is cut short as a polygon's is.
    const bool pie = thickness >= sector.radius;
    const Vec2 mean = (outward[0] + outward[1]) * 0.5f, centre = transform.point(sector.centre);
    const Vec2 mitre =
        mean * (std::min(static_cast<float>(pixels_out) / 4, 1.f) / std::max(2 * dot(mean, mean), 0.125f));

    const auto section = [&](Vec2 way) {
        return band.across(sector.centre + way * sector.radius, way, sector.radius);
    };
    const auto with_tip = [&](Band::Section given) {
        if (pie) given.points = {given.points[0], given.points[1], centre - mitre, centre + mitre};
        return given;
    };
    // An end fades out over a pixel, of which half is taken from the core where that is long enough.
    const float outer = std::min(pixels_along(0), 1.f) / 2,
                inner = std::min(pixels_along(thickness), 1.f) / 2;
    const auto capped = [&](Band::Section end, Vec2 out) {
        auto& p = end.points;
        p = {p[0] + out * (1 - outer), p[1] - out * outer, p[2] - out * inner, p[3] + out * (1 - inner)};
        return with_tip(end);
    };
    const std::array ends{section(ways[0]), section(ways[1])};
    const std::array caps{capped(ends[0], outward[0]), capped(ends[1], outward[1])};

    Band::Section last = caps[0];
    band.cap(last);
    for (std::size_t i = 1; i < steps.count; ++i) {
        Band::Section next = section(steps[i]);
        // The core keeps out of the caps, or a translucent arc would cover itself.
        const std::size_t nearer = 2 * i < steps.count ? 0 : 1;
        for (std::size_t side = 1; side <= 2; ++side)
            if (length(next.points[side] - ends[nearer].points[side]) < 0.5f)
                next.points[side] = caps[nearer].points[side];
        next = with_tip(next);
        band.join(last, next);
        last = next;
    }
    band.join(last, caps[1]);
    band.cap(caps[1]);
}

} // namespace

void fill_ellipse(Canvas& canvas, Vec2 centre, Vec2 radii, Color color) {
    const auto [narrow, radius] = std::minmax(radii.x, radii.y);
    if (narrow <= 0) return;
    if (radius > flattest_circle * narrow) {
        band_ellipse(canvas, centre, radii, 2 * narrow, color);
        return;
    }
    const Canvas::Scope scope(canvas);
    canvas.transform_by({{radii.x / radius, 0}, {0, radii.y / radius}, centre});
    fill_rounded_rect(canvas, square_round({}, radius), radius, color);
}

void outline_ellipse(Canvas& canvas, Vec2 centre, Vec2 radii, float thickness, Color color) {
    if (thickness <= 0) return;
    if (thickness < std::min(radii.x, radii.y))
        band_ellipse(canvas, centre, radii, thickness, color);
    else
        fill_ellipse(canvas, centre, radii, color);
}

void fill_sector(Canvas& canvas, const Sector& sector, Color color) {
    draw_arc(canvas, sector, sector.radius, color);
}

void draw_arc(Canvas& canvas, const Sector& sector, float thickness, Color color) {
    if (sector.radius <= 0 || thickness <= 0 || sector.from == sector.to) return;
    const Rect square = square_round(sector.centre, sector.radius);
    if (!is_whole(canvas, sector))
        band_sector(canvas, sector, std::min(thickness, sector.radius), color);
    else if (thickness < sector.radius)
        outline_rounded_rect(canvas, square, sector.radius, thickness, color);
    else
        fill_rounded_rect(canvas, square, sector.radius, color);
}

} // namespace molt
