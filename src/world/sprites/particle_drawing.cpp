#include "world/sprites/particle_drawing.h"

#include "draw/heading.h"
#include "draw/posed_crowd.h"

namespace molt::world {
namespace {

/// A life is sampled at the ends of this many equal parts.
constexpr int shade_steps = 120;
/// Quads are made this many at a time.
constexpr std::size_t run_length = 1024;
/// In clip space. A particle that reaches further couldn't be placed, and is left out.
constexpr float furthest = 1e6f;

/// `value(item)`, blended between the two items on either side of `progress`.
template <class T>
float along(const std::vector<T>& curve, float progress, const auto& value) {
    const float place = progress * static_cast<float>(curve.size() - 1);
    const auto before = std::min(static_cast<std::size_t>(place), curve.size() - 1);
    const float from = value(curve[before]), to = value(curve[std::min(before + 1, curve.size() - 1)]);
    return from + (to - from) * (place - static_cast<float>(before));
}

/// The way that a particle's right side points, with length 1.
[[gnu::always_inline]] inline Vec2 facing(const Particle& particle, float age, bool align) {
    const Vec2 way = quick_heading(particle.rotation + particle.spin * age);
    if (!align || length(particle.velocity) == 0) return way;
    const Vec2 ahead = particle.velocity * (1 / length(particle.velocity));
    return ahead * way.x + Vec2{-ahead.y, ahead.x} * way.y;
}

[[gnu::always_inline]] inline ParticleShade shade_at(const ParticleShade* shades, float progress) {
    const float place = progress * shade_steps;
    const int step = std::min(static_cast<int>(place), shade_steps - 1);
    const float part = place - static_cast<float>(step);
    return {shades[step + static_cast<int>(part >= 0.5f)].color,
            shades[step].scale + (shades[step + 1].scale - shades[step].scale) * part};
}

/// How an emitter's space lies in clip space.
struct Sight {
    Affine to_clip;
    Vec2 middle, half_clip;
    Vec2 reach; ///< For each unit of half its width, how far a quad can reach, however it is turned.

    Sight(const Canvas& canvas, gpu::Filter filter, float aspect) {
        const float nudge = filter == gpu::Filter::Nearest ? Images::tie_break : 0;
        const Affine pixels = canvas.pixels_to_clip();
        to_clip = pixels * Affine::translation({-nudge, -nudge}) * canvas.transform();
        const Rect clip = canvas.clip_area().rect();
        middle = pixels.point({clip.x + clip.width / 2, clip.y + clip.height / 2});
        half_clip = {clip.width / 2 * pixels.x_axis.x, clip.height / 2 * -pixels.y_axis.y};
        reach = Vec2{std::hypot(to_clip.x_axis.x, to_clip.y_axis.x),
                     std::hypot(to_clip.x_axis.y, to_clip.y_axis.y)} *
                std::hypot(1.f, aspect);
    }

    [[nodiscard]] bool shows(Vec2 centre, float half) const {
        return std::abs(centre.x - middle.x) < half_clip.x + reach.x * half &&
               std::abs(centre.y - middle.y) < half_clip.y + reach.y * half;
    }
};

/// Draws them as stamps, if they are many and small. `margin` is for a soft edge, in their units.
bool stamp_each(Canvas& canvas, const Emitter& emitter, float ago, const PosedCrowd::Members& members,
                float aspect, float margin) {
    if (emitter.particles.size() < PosedCrowd::least) return false;
    float size = 0, scale = 0;
    for (const Particle& particle : emitter.particles) size = std::max(size, std::abs(particle.size));
    for (const ParticleShade& shade : emitter.shades) scale = std::max(scale, std::abs(shade.scale));
    const auto started =
        PosedCrowd::start(canvas, canvas.transform(), size * scale / 2 * std::max(aspect, 1.f), members);
    if (!started) return false;

    const PosedCrowd crowd = *started;
    const Sight sight(canvas, members.filter, aspect);
    const ParticleShade* const shades = emitter.shades.data();
    const bool align = emitter.settings.align;
    for (std::span<const Particle> left = emitter.particles; !left.empty();) {
        const std::span<const Particle> run = left.first(std::min(left.size(), run_length));
        left = left.subspan(run.size());
        auto* const first = canvas.list().reserve_stamps<PosedStamp>(run.size());
        PosedStamp* out = first;
        for (const Particle& particle : run) {
            const float age = particle.age - ago;
            if (age < 0) continue;
            const ParticleShade shade = shade_at(shades, age / particle.life);
            const float half = particle.size * shade.scale / 2;
            const Vec2 centre = sight.to_clip.point(particle.position - particle.velocity * ago);
            if (!sight.shows(centre, half + margin)) continue;
            const bool turned = align || particle.rotation != 0 || particle.spin != 0;
            const Vec2 way = turned ? facing(particle, age, align) * half : Vec2{half, 0};
            *out++ = {centre, shade.color, crowd.packed(way), crowd.packed(Vec2{-way.y, way.x} * aspect)};
        }
        canvas.list().keep_stamps(static_cast<std::size_t>(out - first));
    }
    return true;
}

/// What the quads of an emitter share.
struct Style {
    std::shared_ptr<Sheet> sheet;
    gpu::Filter filter = gpu::Filter::Linear;
    float aspect = 1;                          ///< Height over width.
    Quad::Kind last_kind = Quad::Kind::Sprite; ///< The furthest down the enum that they can be.
};

/// `fill(quad, half, turned)` sets a quad's kind and data, given half the particle's width. It returns half
/// the quad's.
[[gnu::always_inline]] inline void draw_each(Canvas& canvas, const Emitter& emitter, float ago,
                                             const Style& style, const auto fill) {
    const float aspect = style.aspect;
    const Sight sight(canvas, style.filter, aspect);
    const Affine& to_clip = sight.to_clip;
    const float widest = furthest / std::max(sight.reach.x, sight.reach.y);
    const Vec2 upright_down = to_clip.y_axis * aspect;
    const ParticleShade* const shades = emitter.shades.data();
    const bool align = emitter.settings.align;

    for (std::span<const Particle> left = emitter.particles; !left.empty();) {
        const std::span<const Particle> run = left.first(std::min(left.size(), run_length));
        left = left.subspan(run.size());
        Quad* const first = canvas.list().reserve(run.size(), style.sheet, style.filter);
        Quad* quad = first;
        for (const Particle& particle : run) {
            const float age = particle.age - ago;
            if (age < 0) continue;
            const ParticleShade shade = shade_at(shades, age / particle.life);
            const bool turned = align || particle.rotation != 0 || particle.spin != 0;
            const float half = fill(*quad, particle.size * shade.scale / 2, turned);

            const Vec2 centre = to_clip.point(particle.position - particle.velocity * ago);
            if (!(sight.shows(centre, half) && half < widest)) continue;
            Vec2 across = to_clip.x_axis * half, down = upright_down * half;
            if (turned) {
                const Vec2 way = facing(particle, age, align) * half;
                across = to_clip.vector(way);
                down = to_clip.vector(Vec2{-way.y, way.x} * aspect);
            }
            const Vec2 top = centre - down;
            quad->corners = {top - across, top + across, centre + down - across};
            if (quad->kind == Quad::Kind::Solid) quad->data = {quad->corners[1].x, quad->corners[2].y, 0, 0};
            quad++->color = shade.color;
        }
        canvas.list().keep(static_cast<std::size_t>(quad - first), style.last_kind);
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
    const Affine& transform = canvas.transform();
    const float pixels = std::min(length(transform.x_axis), length(transform.y_axis)); // in a unit
    if (stamp_each(canvas, emitter, ago, {.kind = shape == Shape::Box ? Quad::Kind::Solid : kind}, 1,
                   1 / pixels))
        return;
    const float roundness = shape == Shape::Circle ? 1 : 0;
    const bool crisp = shape == Shape::Box && transform.axis_aligned(); // as a Renderable's box is
    draw_each(canvas, emitter, ago, {.last_kind = crisp ? Quad::Kind::Solid : kind},
              [=, pixel = 1 / pixels](Quad& quad, float half, bool turned) {
                  quad.kind = crisp && !turned ? Quad::Kind::Solid : kind;
                  if (quad.kind == Quad::Kind::Solid) return half;
                  const float size = half * pixels;
                  quad.data = {size, size, size * roundness, 2 * size};
                  return size > 1e-3f ? half + pixel : 0; // with room for the soft edge
              });
}

void draw_particles(Canvas& canvas, const Emitter& emitter, float ago, const Images& images,
                    const Image& image) {
    float scale = 1;
    if (image.vector) { // one raster serves them all, so it suits the largest that there can be
        const float widest = emitter.settings.size.most * std::ranges::max(emitter.settings.size_over_life);
        scale = widest * canvas.transform().scale() / image.area.width;
    }
    const Quad::Kind kind = image.whole ? Quad::Kind::Region : Quad::Kind::Sprite;
    const Style style{images.sheet_at(image, {scale, scale}),
                      image.vector ? gpu::Filter::Linear : canvas.filter(),
                      image.area.height / image.area.width, kind};
    if (stamp_each(canvas, emitter, ago, {style.sheet, style.filter, kind, image.uv}, style.aspect, 0))
        return;
    draw_each(canvas, emitter, ago, style, [kind, uv = image.uv](Quad& quad, float half, bool) {
        quad.kind = kind;
        quad.data = uv;
        return half;
    });
}

} // namespace molt::world
