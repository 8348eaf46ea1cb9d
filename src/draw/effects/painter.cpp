#include "draw/effects/painter.h"

#include "core/error.h"
#include "core/inverse.h"
#include "core/scoped.h"
#include "core/suggest.h"
#include "draw/canvas.h"
#include "draw/effects/channels.h"
#include "draw/passes/services.h"

namespace molt {
namespace {

using gpu::Blend;

/// For a source with straight alpha. It suits neither multiply nor screen, which use the source twice.
gpu::BlendState straight_blend(Blend blend) {
    gpu::BlendState state = blend_state(blend);
    state.color.source = gpu::BlendState::Factor::SourceAlpha;
    return state;
}

bool takes_tint(const gpu::Program& program) {
    return std::ranges::count(program.entry(gpu::Stage::Fragment)->inputs, 1u, &gpu::Varying::location) > 0;
}

/// From fractions of the target to fractions of the picture that lands on it.
Affine onto_picture(const Cover& cover) {
    const auto fraction = [](Vec2 clip) { return Vec2{clip.x / 2 + 0.5f, 0.5f - clip.y / 2}; };
    const Vec2 origin = fraction(cover.corners[0]);
    const Vec2 across = fraction(cover.corners[1]) - origin, down = fraction(cover.corners[2]) - origin;
    return inverse_of({across, down, origin});
}

} // namespace

const std::shared_ptr<gpu::Program>& effect_program(const LoadedShader& shader) {
    const std::shared_ptr<gpu::Program>& program = shader.render.get();
    if (!shader.full_screen)
        fail("{} has a vertex stage, and an effect has only a fragment stage; draw it with gpu.draw",
             program->name());
    return program;
}

std::string_view picture_name(const Bindings& bindings) {
    const std::vector<std::string_view> missing = bindings.missing_textures();
    if (missing.size() > 1)
        fail(R"(in {}, "bind" may leave out one texture, which is then the picture; give it {})",
             bindings.program().name(), quoted_list(missing));
    return missing.empty() ? "" : missing[0];
}

Effects::Painter::Painter(GpuServices& gpu, const ShaderInputs& inputs)
    : gpu_(gpu), inputs_(inputs), stages_(gpu.passes), copies_(gpu.passes, stages_) {}

void Effects::Painter::paint(const Effect& effect, const Picture& picture, const Cover& cover,
                             bool replacing) {
    const gpu::Program& program = *effect_program(effect.shader);
    const bool shadertoy = program.code().shadertoy;
    const PictureCopies::Copy straight = copies_.straight(picture, shadertoy);
    const Affine to_picture = onto_picture(cover);
    const bool tints = takes_tint(program);
    const bool blends = cover.blend != Blend::Multiply && cover.blend != Blend::Screen;
    if (replacing || (!shadertoy && blends && (tints || cover.tint == white))) {
        shade(effect, straight.sheet, cover, straight_blend(cover.blend), to_picture);
        return;
    }

    // A Shadertoy knows its place only as a pixel of its target, so it gets one of the picture's size. Other
    // shaders draw where they would have, on a layer that is then tinted and blended.
    const ScratchSheets::Loan layer = gpu_.passes.scratch().borrow(
        {shadertoy ? straight.sheet->size() : gpu_.passes.target_size(), straight.sheet->shape().format});
    stages_.draw_onto(layer.sheet(), [&] {
        shade(effect, straight.sheet, shadertoy ? Cover{.filter = cover.filter} : cover,
              straight_blend(Blend::Replace), to_picture);
    });
    Bindings& bindings = stages_.bind(shadertoy ? "masked" : "layer");
    bindings.set_texture("picture", layer.sheet());
    bindings.set_texture("shape", straight.sheet);
    if (cover.filter) bindings.set_default_sampler({*cover.filter});
    stages_.draw({cover.corners, tints ? white : cover.tint}, blend_state(cover.blend));
}

void Effects::Painter::shade(const Effect& effect, const std::shared_ptr<Sheet>& straight, const Cover& cover,
                             const gpu::BlendState& blend, const Affine& to_picture) {
    const std::shared_ptr<gpu::Program> program =
        stages_.placed(effect_program(effect.shader), effect.shader.choice.constants);
    const Channels channels(gpu_, copies_, *program, effect.bind);
    Bindings& bindings = gpu_.passes.bind(program);
    channels.set_values(bindings, inputs_.time, straight->size());
    if (const std::string_view name = picture_name(bindings); !name.empty())
        bindings.set_texture(name, straight);
    if (cover.filter) bindings.set_default_sampler({*cover.filter});
    inputs_.offer_plain(bindings, straight->size(), to_picture);
    inputs_.offer_shadertoy(bindings, straight->size(), to_picture);
    stages_.draw(cover, blend);
}

void Effects::Painter::paint_instead(const Effect& effect, FunctionRef<void()> draw) {
    Canvas& canvas = gpu_.passes.canvas();
    const Finally forget([&] {
        aside_.reset();
        aside_.set_state({});
    });
    {
        std::swap(canvas.list(), aside_);
        const Finally put_back([&] { std::swap(canvas.list(), aside_); });
        canvas.push();
        canvas.pop(); // which tells the list the canvas's state
        draw();
    }
    const Batch& batch = aside_.batches().front();
    const Quad& quad = aside_.quads().front();
    paint(effect, {batch.sheet, quad.data}, {quad.corners, quad.color, batch.state.blend, batch.filter});
}

Bindings& Effects::Painter::bind(const LoadedShader& shader, Value values) {
    const std::shared_ptr<gpu::Program>& program = shader.render.get();
    const Size size = gpu_.passes.target_size();
    // The flipped images are lent only until this returns, and nothing borrows between a bind and its draw.
    const Channels channels(gpu_, copies_, *program, values);
    Bindings& bindings = gpu_.passes.bind(program);
    channels.set_values(bindings, inputs_.time);
    if (shader.full_screen) inputs_.offer_plain(bindings, size);
    inputs_.offer_shadertoy(bindings, size);
    return bindings;
}

void Effects::Painter::age() {
    stages_.prune();
    copies_.age();
}

} // namespace molt
