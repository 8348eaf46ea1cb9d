#include "world/actors/looks.h"

#include "draw/heading.h"
#include "draw/posed_crowd.h"
#include "draw/shapes.h"
#include "world/actors/renderables.h"
#include "world/stage.h"

#include <bit>

namespace molt::world {
namespace {

/// Quads are made this many at a time.
constexpr std::size_t run_length = 1024;
/// So many alike in a row are worth a draw call of their own, as stamps.
constexpr std::size_t least_crowd = 2048;
/// So many at the start of a posed crowd settle how large its members may be.
constexpr std::size_t posed_sample = 256;
/// In pixels. A box that is larger is cut down first, or its near edges would lose their precision.
constexpr float longest_exact = 1 << 14;

/// A parallelogram on the target, in pixels: its centre, and the ways from there to two of its sides.
struct Frame {
    Vec2 centre, across, down;

    [[nodiscard]] Vec2 reach() const {
        return {std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
    }
};

std::uint32_t bits(Look::Style style) {
    return std::bit_cast<std::uint32_t>(style);
}

class Brush {
public:
    Brush(const Stage& stage, Canvas& canvas, const View& view)
        : transforms_(*stage.transforms), renderables_(*stage.renderables), pictures_(*stage.pictures),
          images_(stage.images), canvas_(canvas), view_(view),
          to_pixels_(canvas.transform() * view.to_screen), to_clip_(canvas.pixels_to_clip()),
          blend_(canvas.blend()) {
        const Rect clip = canvas.clip_area().rect();
        middle_ = {clip.x + clip.width / 2, clip.y + clip.height / 2};
        half_clip_ = {clip.width / 2 + 1, clip.height / 2 + 1}; // with room for a soft edge
    }

    /// Draws the first few slots, and returns how many.
    std::size_t draw_some(std::span<const Index> slots) {
        const Look::Style style = renderables_.look(slots.front()).style;
        if (!style.shown) return 1;
        const auto own_blend = static_cast<gpu::Blend>(style.blend);
        if (const gpu::Blend blend = own_blend == gpu::Blend::Alpha ? blend_ : own_blend;
            blend != canvas_.blend())
            canvas_.set_blend(blend);
        if (style.picture != 0) return draw_images(slots, pictures_.image(style.picture), style.cropped);
        switch (static_cast<Shape>(style.shape)) {
        case Shape::Box: return draw_boxes(slots);
        case Shape::Circle: return draw_shapes(slots, Quad::Kind::Box);
        case Shape::Hexagon: return draw_shapes(slots, Quad::Kind::Hexagon);
        case Shape::Triangle: return draw_shapes(slots, Quad::Kind::Triangle);
        }
        return 1;
    }

private:
    [[nodiscard, gnu::always_inline]] Pose pose_of(Index slot) const {
        if (transforms_.nested(slot)) return transforms_.pose(slot, view_.alpha);
        const Turn turn = transforms_.turn(slot, view_.alpha);
        const Vec2 way = quick_heading(turn.rotation);
        return {way * turn.scale.x, Vec2{-way.y, way.x} * turn.scale.y,
                transforms_.position(slot, view_.alpha)};
    }

    [[nodiscard, gnu::always_inline]] Frame frame_of(Index slot, Vec2 size) const {
        const Vec2 half = size * 0.5f;
        if (transforms_.plain(slot)) [[likely]]
            return {to_pixels_.point((transforms_.position(slot, view_.alpha) - view_.centre).floats()),
                    to_pixels_.x_axis * half.x, to_pixels_.y_axis * half.y};
        const Pose pose = pose_of(slot);
        return {to_pixels_.point((pose.origin - view_.centre).floats()),
                to_pixels_.vector(pose.x_axis * half.x), to_pixels_.vector(pose.y_axis * half.y)};
    }

    [[nodiscard]] bool in_sight(const Frame& frame) const {
        const Vec2 reach = frame.reach() + half_clip_, off = frame.centre - middle_;
        return std::abs(off.x) < reach.x && std::abs(off.y) < reach.y;
    }

    [[nodiscard]] Vec2 in_clip(Vec2 p) const {
        return {p.x * to_clip_.x_axis.x + to_clip_.origin.x, p.y * to_clip_.y_axis.y + to_clip_.origin.y};
    }

    void place(Quad& quad, const Frame& frame, Quad::Kind kind, Color color) const {
        const Vec2 corner = frame.centre - frame.across - frame.down;
        quad.corners = {in_clip(corner), in_clip(corner + frame.across * 2),
                        in_clip(corner + frame.down * 2)};
        quad.color = color;
        quad.kind = kind;
    }

    /// Crowds are mostly alike. This calls `put(at, color)`, with a centre in clip space, for those in sight
    /// of as many slots as differ from `look` only in place and colour, or are hidden. Returns how many slots
    /// that was.
    [[gnu::always_inline]] std::size_t each_alike(std::span<const Index> slots, const Look& look,
                                                  const Frame& frame, const auto& put) const {
        // Copies, since for all that the compiler knows, writing a quad changes the originals.
        const Transforms::Arrays places = transforms_.arrays();
        const Look* const looks = &renderables_.look(0);
        const Affine to_clip = to_clip_ * to_pixels_;
        const Point centre = view_.centre;
        const double alpha = view_.alpha;
        const Vec2 size = look.size, middle = to_clip_.point(middle_),
                   reach = to_clip_.vector(frame.reach() + half_clip_);
        const Vec2 limit{std::abs(reach.x), std::abs(reach.y)};
        const std::uint32_t style = bits(look.style);

        std::size_t taken = 0;
        for (; taken < slots.size(); ++taken) {
            const Index slot = slots[taken];
            const Look& next = looks[slot];
            if (bits(next.style) != style || !places.plain(slot) ||
                std::bit_cast<std::uint64_t>(next.size) != std::bit_cast<std::uint64_t>(size)) [[unlikely]] {
                if (next.style.shown) break;
                continue;
            }
            const Vec2 at = to_clip.point((places.position(slot, alpha) - centre).floats());
            if (std::abs(at.x - middle.x) < limit.x && std::abs(at.y - middle.y) < limit.y)
                put(at, next.color);
        }
        return taken;
    }

    /// A quad that was made from `frame`, moved to the origin.
    [[nodiscard]] Quad model_of(Quad quad, const Frame& frame) const {
        for (Vec2& corner : quad.corners) corner = corner - to_clip_.point(frame.centre);
        if (quad.kind == Quad::Kind::Solid) quad.data = {quad.corners[1].x, quad.corners[2].y, 0, 0};
        return quad;
    }

    /// Copies the last quad before `out` for those that are alike.
    [[gnu::noinline]] std::size_t copy(std::span<const Index> slots, const Look& look, const Frame& frame,
                                       Quad*& out) const {
        const Quad model = model_of(out[-1], frame);
        Quad* quad = out;
        const std::size_t taken = each_alike(slots, look, frame, [&](Vec2 at, Color color) {
            *quad = {{model.corners[0] + at, model.corners[1] + at, model.corners[2] + at},
                     model.data,
                     color,
                     model.kind};
            if (model.kind == Quad::Kind::Solid) quad->data = {quad->corners[1].x, quad->corners[2].y, 0, 0};
            ++quad;
        });
        out = quad;
        return taken;
    }

    [[nodiscard, gnu::noinline]] bool starts_crowd(std::span<const Index> slots, const Look& look) const {
        return slots.size() >= least_crowd && renderables_.look(slots[least_crowd - 1]).size == look.size &&
               each_alike(slots.first(least_crowd), look, {}, [](Vec2, Color) {}) == least_crowd;
    }

    /// Adds those that are alike to the crowd that has just been started.
    [[nodiscard, gnu::noinline]] std::size_t stamp(std::span<const Index> slots, const Look& look,
                                                   const Frame& frame) const {
        std::size_t taken = 0;
        for (bool alike = true; alike && taken < slots.size();) {
            const std::span some = slots.subspan(taken, std::min(slots.size() - taken, run_length));
            auto* const first = canvas_.list().reserve_stamps<Stamp>(some.size());
            Stamp* out = first;
            const std::size_t more =
                each_alike(some, look, frame, [&](Vec2 at, Color color) { *out++ = {at, color}; });
            canvas_.list().keep_stamps(static_cast<std::size_t>(out - first));
            taken += more;
            alike = more == some.size();
        }
        return taken;
    }

    /// Whether the slots start with enough of one style, among which a good many differ in size or are
    /// turned.
    [[nodiscard]] bool starts_posed_crowd(std::span<const Index> slots) const {
        if (slots.size() < PosedCrowd::least) return false;
        const Look* last = &renderables_.look(slots.front());
        std::size_t unlike = 0;
        for (const Index slot : slots.first(PosedCrowd::least)) {
            const Look& look = renderables_.look(slot);
            if (!look.style.shown) continue;
            if (bits(look.style) != bits(last->style)) return false;
            unlike += look.size != last->size || !transforms_.plain(slot) ? 1 : 0;
            last = &look;
        }
        return unlike >= PosedCrowd::least / 16;
    }

    /// Draws the first slots as posed stamps if that suits them, and returns how many.
    [[nodiscard, gnu::noinline]] std::size_t pose(std::span<const Index> slots,
                                                  const PosedCrowd::Members& members) const {
        float longest = 0;
        for (const Index slot : slots.first(posed_sample)) {
            const Look& look = renderables_.look(slot);
            if (!look.style.shown) continue;
            const Pose pose = pose_of(slot);
            longest = std::max(
                {longest, length(pose.x_axis * look.size.x) / 2, length(pose.y_axis * look.size.y) / 2});
        }
        const std::optional<PosedCrowd> crowd = PosedCrowd::start(canvas_, to_pixels_, longest, members);
        if (!crowd) return 0;

        const std::uint32_t style = bits(renderables_.look(slots.front()).style);
        const float nudge = members.filter == gpu::Filter::Nearest ? Images::tie_break : 0;
        std::size_t taken = 0;
        while (taken < slots.size()) {
            const std::span rest = slots.subspan(taken), some = rest.first(std::min(rest.size(), run_length));
            if (const Look& next = renderables_.look(rest.front());
                taken > 0 && next.style.shown && starts_crowd(rest, next))
                break;
            const std::size_t more = pose_each(some, style, *crowd, nudge);
            taken += more;
            if (more < some.size()) break;
        }
        return taken;
    }

    /// Stops at the first of another style, or that is too large. Returns how many slots that was.
    [[nodiscard, gnu::noinline, gnu::flatten]] std::size_t
    pose_each(std::span<const Index> slots, std::uint32_t style, PosedCrowd crowd, float nudge) const {
        // Copies, as in `each_alike`.
        const Transforms::Arrays places = transforms_.arrays();
        const Look* const looks = &renderables_.look(0);
        const Affine to_clip = to_clip_ * Affine::translation({-nudge, -nudge}) * to_pixels_;
        const Point centre = view_.centre;
        const double alpha = view_.alpha;
        const Vec2 middle = to_clip_.point(middle_),
                   half_clip{half_clip_.x * to_clip_.x_axis.x, half_clip_.y * -to_clip_.y_axis.y};

        auto* const first = canvas_.list().reserve_stamps<PosedStamp>(slots.size());
        PosedStamp* out = first;
        const auto put = [&](Point origin, Vec2 across, Vec2 down, Color color) {
            if (!crowd.holds(across) || !crowd.holds(down)) return false;
            const Vec2 at = to_clip.point((origin - centre).floats());
            const Vec2 beyond = Vec2{std::abs(at.x - middle.x), std::abs(at.y - middle.y)} - half_clip;
            if (!(beyond.x < 0 && beyond.y < 0)) {
                const Vec2 reach = Frame{at, to_clip.vector(across), to_clip.vector(down)}.reach();
                if (!(beyond.x < reach.x && beyond.y < reach.y)) return true;
            }
            *out++ = {at, color, crowd.packed(across), crowd.packed(down)};
            return true;
        };
        std::size_t taken = 0;
        for (; taken < slots.size(); ++taken) {
            const Index slot = slots[taken];
            const Look& look = looks[slot];
            if (bits(look.style) != style) [[unlikely]] {
                if (look.style.shown) break;
                continue;
            }
            const Vec2 half = look.size * 0.5f;
            if (places.plain(slot)) {
                if (!put(places.position(slot, alpha), {half.x, 0}, {0, half.y}, look.color)) break;
                continue;
            }
            const Pose pose = pose_of(slot);
            if (!put(pose.origin, pose.x_axis * half.x, pose.y_axis * half.y, look.color)) break;
        }
        canvas_.list().keep_stamps(static_cast<std::size_t>(out - first));
        return taken;
    }

    /// Has `fill(quad, slot, frame, color)` make a quad for each slot in sight, up to the first of another
    /// style or the first for which it returns false. Returns how many slots that was.
    [[gnu::always_inline]] std::size_t run(std::span<const Index> all, const std::shared_ptr<Sheet>& sheet,
                                           gpu::Filter filter, const auto& fill) const {
        const std::span slots = all.first(std::min(all.size(), run_length));
        const std::uint32_t style = bits(renderables_.look(slots.front()).style);
        Quad* const first = canvas_.list().reserve(slots.size(), sheet, filter);
        Quad* quad = first;
        Quad::Kind last_kind = Quad::Kind::Sprite;
        std::size_t taken = 0;
        for (; taken < slots.size(); ++taken) {
            const Index slot = slots[taken];
            const Look look = renderables_.look(slot);
            if (bits(look.style) != style) {
                if (look.style.shown) break;
                continue;
            }
            const Frame frame = frame_of(slot, look.size);
            if (!in_sight(frame)) continue;
            if (!fill(*quad, slot, frame, look.color)) break;
            const bool repeats = taken + 1 < all.size() &&
                                 renderables_.look(all[taken + 1]).size == look.size &&
                                 transforms_.plain(slot) && !look.style.cropped;
            if (repeats && starts_crowd(all.subspan(taken), look)) {
                const Quad model = model_of(*quad, frame);
                canvas_.list().keep(static_cast<std::size_t>(quad - first), last_kind);
                canvas_.list().start_crowd(Crowd::Alike, model, sheet, filter);
                return taken + stamp(all.subspan(taken), look, frame);
            }
            last_kind = std::max(last_kind, quad++->kind);
            if (repeats) taken += copy(slots.subspan(taken + 1), look, frame, quad);
        }
        canvas_.list().keep(static_cast<std::size_t>(quad - first), last_kind);
        return taken;
    }

    std::size_t draw_images(std::span<const Index> slots, const Image& image, bool cropped) const {
        const Frame lead = frame_of(slots.front(), renderables_.look(slots.front()).size);
        if (!in_sight(lead)) return 1; // so that what can't be seen starts no batch
        // An SVG has a sheet for each size, so its run ends where the size changes.
        const auto scale_of = [&](Index slot, const Frame& frame) {
            const Rect& part = cropped ? renderables_.crop_of(slot) : image.area;
            return Vec2{2 * length(frame.across) / part.width, 2 * length(frame.down) / part.height};
        };
        const bool vector = image.vector != nullptr;
        const Vec2 scale = vector ? scale_of(slots.front(), lead) : Vec2();
        const std::shared_ptr<Sheet> sheet = images_.sheet_at(image, scale);
        const gpu::Filter filter = vector ? gpu::Filter::Linear : canvas_.filter();
        const float nudge = filter == gpu::Filter::Nearest ? Images::tie_break : 0;
        const Quad::Kind kind = cropped || image.whole ? Quad::Kind::Region : Quad::Kind::Sprite;
        const std::array<float, 4> uv = image.uv;
        const Vec2 texel{(uv[2] - uv[0]) / image.area.width, (uv[3] - uv[1]) / image.area.height};
        if (!vector && !cropped && starts_posed_crowd(slots))
            if (const std::size_t taken = pose(slots, {sheet, filter, kind, uv})) return taken;

        return run(slots, sheet, filter, [&](Quad& quad, Index slot, Frame frame, Color color) {
            if (vector && slot != slots.front() &&
                length(scale_of(slot, frame) - scale) > 1e-3f * length(scale))
                return false;
            frame.centre = frame.centre - Vec2{nudge, nudge};
            place(quad, frame, kind, color);
            quad.data = uv;
            if (cropped) {
                const Rect& part = renderables_.crop_of(slot);
                quad.data = {uv[0] + part.x * texel.x, uv[1] + part.y * texel.y,
                             uv[0] + (part.x + part.width) * texel.x,
                             uv[1] + (part.y + part.height) * texel.y};
            }
            return true;
        });
    }

    /// With a margin of one unit, which is at least a pixel, to hold the soft edge. `half` is in those units.
    void place_soft(Quad& quad, Frame frame, Vec2 half, float radius, Quad::Kind kind, Color color) const {
        constexpr float least = 1e-3f;
        const bool flat = !(std::min(half.x, half.y) > least);
        frame.across = flat ? Vec2() : frame.across * (1 + 1 / half.x);
        frame.down = flat ? Vec2() : frame.down * (1 + 1 / half.y);
        place(quad, frame, kind, color);
        quad.data = {half.x, half.y, radius, 2 * std::min(half.x, half.y)};
    }

    std::size_t draw_shapes(std::span<const Index> slots, Quad::Kind kind) const {
        if (starts_posed_crowd(slots))
            if (const std::size_t taken = pose(slots, {.kind = kind})) return taken;
        return run(slots, nullptr, {}, [&](Quad& quad, Index, const Frame& frame, Color color) {
            const Vec2 half{length(frame.across), length(frame.down)};
            const float radius = std::min(half.x, half.y); // an ellipse is a circle in a stretched frame
            place_soft(quad, frame, kind == Quad::Kind::Box ? Vec2{radius, radius} : half, radius, kind,
                       color);
            return true;
        });
    }

    std::size_t draw_boxes(std::span<const Index> slots) const {
        if (starts_posed_crowd(slots))
            if (const std::size_t taken = pose(slots, {.kind = Quad::Kind::Solid})) return taken;
        const std::size_t taken =
            run(slots, nullptr, {}, [&](Quad& quad, Index, const Frame& frame, Color color) {
                if (const Vec2 reach = frame.reach(); !(reach.x + reach.y < longest_exact)) return false;
                if (frame.across.y != 0 || frame.down.x != 0) {
                    place_soft(quad, frame, {length(frame.across), length(frame.down)}, 0, Quad::Kind::Box,
                               color);
                    return true;
                }
                place(quad, frame, Quad::Kind::Solid, color); // hard edges leave no seam between neighbours
                quad.data = {quad.corners[1].x, quad.corners[2].y, 0, 0};
                return true;
            });
        if (taken > 0) return taken;
        const Look& look = renderables_.look(slots.front());
        const Canvas::Scope scope(canvas_);
        canvas_.transform_by(view_.place(transforms_.pose(slots.front(), view_.alpha)));
        fill_rect(canvas_, {-look.size.x / 2, -look.size.y / 2, look.size.x, look.size.y}, look.color);
        return 1;
    }

    const Transforms& transforms_;
    const Renderables& renderables_;
    const Pictures& pictures_;
    const Images& images_;
    Canvas& canvas_;
    View view_;
    Affine to_pixels_, to_clip_;
    gpu::Blend blend_;
    Vec2 middle_, half_clip_;
};

} // namespace

void draw_looks(const Stage& stage, Canvas& canvas, const View& view, std::span<const Index> slots) {
    const Canvas::Scope scope(canvas);
    Brush brush(stage, canvas, view);
    while (!slots.empty()) slots = slots.subspan(brush.draw_some(slots));
}

} // namespace molt::world
