#include "rgss/effects/shading.h"

#include "core/inverse.h"
#include "core/scoped.h"
#include "draw/canvas.h"
#include "draw/passes/services.h"
#include "rgss/effects/crops.h"
#include "rgss/effects/effect.h"
#include "rgss/effects/shader_call.h"
#include "rgss/effects/shaders.h"
#include "rgss/scene/painter.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

/// Copies of pictures last for this many frames after their last use, or twice as many.
constexpr int frames_kept = 8;

/// What an effect is put on.
struct Subject {
    std::shared_ptr<Sheet> sheet; ///< Premultiplied.
    Rect place;                   ///< Of all of the sheet, among the mesh's positions.
    Mesh mesh;
    bool is_group = false;
    gpu::Blend blend = gpu::Blend::Alpha;
};

Rect fractions(PixelRect part, PixelRect of) {
    const Rect inner = part.rect(), outer = of.rect();
    return {(inner.x - outer.x) / outer.width, (inner.y - outer.y) / outer.height, inner.width / outer.width,
            inner.height / outer.height};
}

bool fits_a_sheet(Size size) {
    return std::max(size.width, size.height) <= max_image_side;
}

/// For a source with straight alpha.
gpu::BlendState straight_blend(gpu::Blend blend) {
    gpu::BlendState state = blend_state(blend);
    state.color.source = gpu::BlendState::Factor::SourceAlpha;
    return state;
}

/// Whether the opacity is in the colour that a draw with this shader has at its corners.
bool applies_opacity(const EffectShader& shader) {
    const std::span inputs(shader.program->entry(gpu::Stage::Fragment)->inputs);
    return shader.program->code().shadertoy || std::ranges::count(inputs, 1u, &gpu::Varying::location) > 0;
}

/// One that makes up all its colours needs only the picture's size.
bool needs_picture(const EffectShader& shader) {
    const auto is_texture = [](const gpu::Parameters::Slot& slot) {
        return slot.binding->kind == gpu::Binding::Kind::Texture;
    };
    return shader.program->code().shadertoy ||
           std::ranges::any_of(shader.program->parameters().slots(), is_texture);
}

class Shading final : public Part {
public:
    explicit Shading(Runtime& runtime) : runtime_(runtime), passes_(runtime.engine().gpu().passes) {}

    /// The part of a bitmap that is an effect's picture. With a vertex stage, that is all of it.
    [[nodiscard]] std::shared_ptr<Sheet> picture(const Effect& effect, const Ptr<Bitmap>& bitmap,
                                                 PixelRect area) {
        if (effect.shader().has_vertex_stage || area.empty() || !fits_a_sheet({area.width, area.height}))
            return runtime_.part<Meshes>().texture(bitmap.get());
        return crops_.sheet(bitmap, area);
    }

    void paint(Painter& painter, Effect& effect, const Subject& subject) {
        const Affine to_picture = screen_to_picture(painter, subject);
        (void)painter.passes();
        if (effect.shader().has_vertex_stage) {
            call_shader(runtime_, copies_, effect,
                        {subject.mesh, subject.sheet, subject.is_group, to_picture, effect.blend()});
            return;
        }
        const bool shadertoy = effect.shader().program->code().shadertoy;
        const PictureCopies::Copy straight = needs_picture(effect.shader())
                                                 ? copies_.straight({subject.sheet}, shadertoy)
                                                 : PictureCopies::Copy{subject.sheet};
        if (shadertoy)
            draw_shadertoy(effect, subject, straight.sheet, to_picture);
        else
            call_shader(runtime_, copies_, effect,
                        {subject.mesh, straight.sheet, false, to_picture, straight_blend(subject.blend)});
    }

    /// Has `body` draw a picture of `area`, and draws that through the effect with `model`.
    void group(Painter& painter, Effect& effect, PixelRect area, const Placement& model,
               FunctionRef<void(Painter&)> body) {
        const Size size{area.width, area.height};
        const ScratchSheets::Loan layer = painter.passes().scratch().borrow({size});
        const std::array vertices = quad(area.rect());
        const Subject subject{layer.sheet(), area.rect(), {vertices, model}, true};
        if (needs_picture(effect.shader())) {
            const Scoped nested(screen_to_target_,
                                frame_of(whole(size).rect()) * screen_to_picture(painter, subject));
            Painter inner(runtime_);
            inner.onto(layer.sheet(), transparent, [&] { body(inner); });
        }
        paint(painter, effect, subject);
    }

    void update() override {
        if (++frames_ % frames_kept != 0) return;
        crops_.age();
        copies_.age();
    }

private:
    [[nodiscard]] Affine screen_to_picture(const Painter& painter, const Subject& subject) const {
        return inverse_of(subject.mesh.model.flat() * frame_of(subject.place)) *
               screen_to_target_.value_or(frame_of(whole(painter.target_size()).rect()));
    }

    /// It knows its place only as a pixel of its target, so it gets one of the picture's size.
    void draw_shadertoy(Effect& effect, const Subject& subject, const std::shared_ptr<Sheet>& flipped,
                        const Affine& to_picture) {
        const Size size = flipped->size();
        const ScratchSheets::Loan colors = passes_.scratch().borrow({size}),
                                  result = passes_.scratch().borrow({size});
        const std::array all = quad(whole(size).rect());
        stages_.draw_onto(colors.sheet(), [&] {
            call_shader(runtime_, copies_, effect, {{all}, flipped, false, to_picture});
        });
        stages_.draw_onto(result.sheet(), [&] {
            Bindings& bindings = stages_.bind("masked");
            bindings.set_texture("picture", colors.sheet());
            bindings.set_texture("shape", flipped);
            stages_.draw();
        });
        runtime_.part<Meshes>().paint(subject.mesh, result.sheet(), blend_state(subject.blend));
    }

    Runtime& runtime_;
    Passes& passes_;
    EffectStages stages_{passes_};
    PictureCopies copies_{passes_, stages_};
    Crops crops_;
    /// Inside a group: from fractions of the screen to the pixels of its layer.
    std::optional<Affine> screen_to_target_;
    std::int64_t frames_ = 0;
};

} // namespace

void shade_sprite(Painter& painter, Effect& effect, const SpritePicture& picture, PixelRect rows,
                  const Affine& frame, const Look& look) {
    const EffectShader& shader = effect.shader();
    const Size size = picture.bitmap->size();
    const PixelRect part = clipped(rows, size);
    const PixelRect area = shader.has_vertex_stage ? whole(size) : clipped(picture.source, size);
    const Rect bounds = bounds_of(painter.placement().flat() * frame);
    // A vertex stage may bring into view what is outside it.
    if (part.empty() || !(shader.has_vertex_stage || painter.shows(bounds))) return;

    // Positions count from the corner of the source as it is seen, so a mirror flips them and not the model.
    const Rect source = picture.source.rect();
    const auto place_of = [&](PixelRect pixels) {
        const Rect inside = pixels.rect();
        const float left = inside.x - source.x;
        return picture.mirror ? Rect{source.width - left, inside.y - source.y, -inside.width, inside.height}
                              : Rect{left, inside.y - source.y, inside.width, inside.height};
    };
    const std::array vertices = quad(place_of(part), fractions(part, area));
    const Placement model = painter.placement() * placement_of(frame * inverse_of(frame_of(place_of(rows))));
    auto& shading = painter.runtime().part<Shading>();
    Subject subject{shading.picture(effect, picture.bitmap, area), place_of(area), {vertices, model}};

    Look rest = look;
    if (shader.has_vertex_stage || applies_opacity(shader)) std::swap(subject.mesh.opacity, rest.opacity);
    if (shader.has_vertex_stage ||
        (rest.opacity == 1 && rest.tone == ToneValue::Channels() && rest.color.alpha == 0)) {
        subject.blend = gpu_blend(look.blend);
        shading.paint(painter, effect, subject);
        return;
    }
    // The shader draws where it would have, on a layer that is then toned, faded and blended.
    const ScratchSheets::Loan layer = painter.passes().scratch().borrow({painter.target_size()});
    painter.onto(layer.sheet(), transparent, [&] { shading.paint(painter, effect, subject); });
    painter.lay(layer.sheet(), bounds, rest);
}

void shade_mesh(Painter& painter, Effect& effect, const Ptr<Bitmap>& bitmap, const Mesh& mesh,
                gpu::Blend blend) {
    auto& shading = painter.runtime().part<Shading>();
    const std::shared_ptr<Sheet> sheet =
        shading.picture(effect, bitmap, bitmap ? whole(bitmap->size()) : PixelRect());
    shading.paint(painter, effect, {sheet, whole(sheet->size()).rect(), mesh, false, blend});
}

void shade_area(Painter& painter, Effect& effect, PixelRect area, FunctionRef<void(Painter&)> body) {
    if (!fits_a_sheet({area.width, area.height})) {
        shade_target(painter, effect, body);
        return;
    }
    const Rect place = area.rect();
    painter.runtime().part<Shading>().group(painter, effect, area, painter.placement(), [&](Painter& inner) {
        inner.placed(Placement::of({-place.x, -place.y, 0}), [&] { body(inner); });
    });
}

void shade_target(Painter& painter, Effect& effect, FunctionRef<void(Painter&)> body) {
    const Rect clip = painter.passes().canvas().clip_area().rect();
    painter.runtime().part<Shading>().group(
        painter, effect, whole(painter.target_size()), {}, [&](Painter& inner) {
            inner.clipped(clip, [&] { inner.placed(painter.placement(), [&] { body(inner); }); });
        });
}

} // namespace molt::rgss
