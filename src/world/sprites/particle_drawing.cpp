#include "world/sprites/particle_drawing.h"

#include "draw/canvas.h"

namespace molt::world {
namespace {

/// A life is sampled at the ends of this many equal parts.
constexpr int shade_steps = 120;
/// Quads are made this many at a time.
constexpr std::size_t run_length = 1024;
/// In pixels. A particle that is larger couldn't be placed, and is left out.
constexpr float longest_side = 1e9f;

/// `value(item)`, blended between the two items on either side of `progress`.
template <class T>
float along(const std::vector<T>& curve, float progress, const auto& value) {
    const float place = progress * static_cast<float>(curve.size() - 1);
    const auto before = std::min(static_cast<std::size_t>(place), curve.size() - 1);
    const float from = value(curve[before]), to = value(curve[std::min(before + 1, curve.size() - 1)]);
    return from + (to - from) * (place - static_cast<float>(before));
}

/// A particle on the target, in pixels: its centre, and the ways from there to two of its sides.
struct Spot {
    Vec2 centre, across, down;
};

/// Has `fill(quad, spot)` choose the kind and data of each quad, and perhaps change the spot.
/// `aspect` is a particle's height over its width.
[[gnu::always_inline]] inline void draw_each(Canvas& canvas, const Emitter& emitter, float ago, float aspect,
                                             const std::shared_ptr<Sheet>& sheet, gpu::Filter filter,
                                             const auto& fill) {
    const Affine to_pixels = canvas.transform(), to_clip = canvas.pixels_to_clip();
    const Rect clip = canvas.clip_area().rect();
    const Vec2 middle{clip.x + clip.width / 2, clip.y + clip.height / 2};
    const Vec2 half_clip{clip.width / 2 + 1, clip.height / 2 + 1}; // with room for a soft edge
    const auto scaled = [&](Vec2 v) { return Vec2{v.x * to_clip.x_axis.x, v.y * to_clip.y_axis.y}; };
    const ParticleShade* const shades = emitter.shades.data();
    const bool align = emitter.settings.align;

    for (std::span<const Particle> left = emitter.particles; !left.empty();) {
        const std::span<const Particle> run = left.first(std::min(left.size(), run_length));
        left = left.subspan(run.size());
        Quad* const first = canvas.list().reserve(run.size(), sheet, filter);
        Quad* quad = first;
        Quad::Kind last_kind = Quad::Kind::Sprite;
        for (const Particle& particle : run) {
            const float age = particle.age - ago;
            if (age < 0) continue;
            const float place = age / particle.life * shade_steps;
            const int step = std::min(static_cast<int>(place), shade_steps - 1);
            const ParticleShade &from = shades[step], &to = shades[step + 1];
            const float part = place - static_cast<float>(step);
            const float half = particle.size * (from.scale + (to.scale - from.scale) * part) / 2;

            Vec2 way{1, 0};
            if (const float angle = particle.rotation + particle.spin * age; angle != 0)
                way = {std::cos(angle), std::sin(angle)};
            if (align && length(particle.velocity) > 0) {
                const Vec2 ahead = particle.velocity * (1 / length(particle.velocity));
                way = ahead * way.x + Vec2{-ahead.y, ahead.x} * way.y;
            }
            Spot spot{to_pixels.point(particle.position - particle.velocity * ago),
                      to_pixels.vector(way * half), to_pixels.vector(Vec2{-way.y, way.x} * (half * aspect))};
            const Vec2 reach{std::abs(spot.across.x) + std::abs(spot.down.x),
                             std::abs(spot.across.y) + std::abs(spot.down.y)};
            if (!(std::abs(spot.centre.x - middle.x) < reach.x + half_clip.x &&
                  std::abs(spot.centre.y - middle.y) < reach.y + half_clip.y &&
                  reach.x + reach.y < longest_side))
                continue;

            fill(*quad, spot);
            const Vec2 corner = scaled(spot.centre - spot.across - spot.down) + to_clip.origin;
            quad->corners = {corner, corner + scaled(spot.across * 2), corner + scaled(spot.down * 2)};
            quad->color = part < 0.5f ? from.color : to.color;
            if (quad->kind == Quad::Kind::Solid) quad->data = {quad->corners[1].x, quad->corners[2].y, 0, 0};
            last_kind = std::max(last_kind, quad++->kind);
        }
        canvas.list().keep(static_cast<std::size_t>(quad - first), last_kind);
    }
}

Quad::Kind kind_of(Shape shape) {
    if (shape == Shape::Hexagon) return Quad::Kind::Hexagon;
    return shape == Shape::Triangle ? Quad::Kind::Triangle : Quad::Kind::Box;
}

} // namespace

std::vector<ParticleShade> shades_of(const ParticleSettings& settings) {
    std::vector<ParticleShade> shades;
    shades.reserve(shade_steps + 1);
    for (int step = 0; step <= shade_steps; ++step) {
        const float progress = static_cast<float>(step) / shade_steps;
        const auto channel = [&](std::uint8_t Color::* which, float factor = 1) {
            const float own = along(settings.color_over_life, progress,
                                    [which](Color color) { return static_cast<float>(color.*which); });
            return Color::channel(own / 255 * static_cast<float>(settings.color.*which) / 255 * factor);
        };
        const float opacity = along(settings.opacity_over_life, progress, std::identity()) *
                              static_cast<float>(settings.opacity);
        shades.push_back(
            {{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a, opacity)},
             along(settings.size_over_life, progress, std::identity())});
    }
    return shades;
}

void draw_particles(Canvas& canvas, const Emitter& emitter, float ago, Shape shape) {
    const Quad::Kind kind = kind_of(shape);
    draw_each(canvas, emitter, ago, 1, nullptr, {}, [=](Quad& quad, Spot& spot) {
        quad.kind = kind;
        if (shape == Shape::Box && spot.across.y == 0 && spot.down.x == 0) {
            quad.kind = Quad::Kind::Solid; // as crisp as a Renderable's box
            return;
        }
        // The quad has a margin of one unit, which is at least a pixel, to hold the soft edge.
        const float half = std::sqrt(std::min(dot(spot.across, spot.across), dot(spot.down, spot.down)));
        const float growth = half > 1e-3f ? 1 + 1 / half : 0;
        spot.across = spot.across * growth;
        spot.down = spot.down * growth;
        quad.data = {half, half, shape == Shape::Circle ? half : 0, 2 * half};
    });
}

void draw_particles(Canvas& canvas, const Emitter& emitter, float ago, const Images& images,
                    const Image& image) {
    float scale = 1;
    if (image.vector) { // one raster serves them all, so it suits the largest that there can be
        const float widest = emitter.settings.size.most * std::ranges::max(emitter.settings.size_over_life);
        scale = widest * canvas.transform().scale() / image.area.width;
    }
    const gpu::Filter filter = image.vector ? gpu::Filter::Linear : canvas.filter();
    const float nudge = filter == gpu::Filter::Nearest ? Images::tie_break : 0;
    const Quad::Kind kind = image.whole ? Quad::Kind::Region : Quad::Kind::Sprite;
    draw_each(canvas, emitter, ago, image.area.height / image.area.width,
              images.sheet_at(image, {scale, scale}), filter,
              [nudge, kind, uv = image.uv](Quad& quad, Spot& spot) {
                  spot.centre = spot.centre - Vec2{nudge, nudge};
                  quad.kind = kind;
                  quad.data = uv;
              });
}

} // namespace molt::world
