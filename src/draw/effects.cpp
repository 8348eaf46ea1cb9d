#include "draw/effects.h"

#include "core/scoped.h"
#include "draw/canvas.h"
#include "draw/effects/kept_value.h"
#include "draw/effects/painter.h"
#include "draw/passes/services.h"

namespace molt {

KeptEffect::KeptEffect(GpuServices& gpu, Handle<LoadedShader> shader, Value bind)
    : shader_(*gpu.shaders.find(shader)) {
    // A call that is never drawn finds the mistakes while the script's line is still known.
    Bindings& trial = gpu.passes.bind(effect_program(shader_));
    gpu.set_values(trial, bind);
    (void)picture_name(trial);
    bind_ = std::make_unique<KeptValue>(gpu, bind);
    ++shader_.holds;
}

KeptEffect::~KeptEffect() {
    --shader_.holds;
}

Effect KeptEffect::get() const {
    return {shader_, bind_->get()};
}

Effects::Effects(GpuServices& gpu) : gpu_(gpu) {}

Effects::~Effects() = default;

Effects::Painter& Effects::painter() {
    if (!painter_) painter_ = std::make_unique<Painter>(gpu_, inputs);
    return *painter_;
}

void Effects::sprite(const Effect& effect, const Image& image, const Placement& placement, Color tint) {
    painter().paint_instead(effect, [&] { gpu_.images.draw(gpu_.passes.canvas(), image, placement, tint); });
}

void Effects::group(const Effect& effect, FunctionRef<void()> body) {
    (void)effect_program(effect.shader);
    Canvas& canvas = gpu_.passes.canvas();
    const Size size = canvas.target()->size();
    const ScratchSheets::Loan loan = gpu_.passes.scratch().borrow({size, layer_format(*canvas.target())});
    const std::shared_ptr<Sheet>& layer = loan.sheet();
    const bool with_depth = gpu_.passes.has_depth();
    {
        const Canvas::Scope whole(canvas, layer, canvas.filter());
        canvas.clear(transparent);
    }
    {
        const Scoped units(layer->units, canvas.target()->units);
        canvas.begin(layer, canvas.clip_area(), canvas.transform(), canvas.filter());
        const Finally end([&] { canvas.end(); });
        const ColorTarget target{layer};
        with_depth ? gpu_.passes.run({.colors = {&target, 1}, .own_depth = true}, body) : body();
    }
    const Affine frame = Affine::scaling({static_cast<float>(size.width), static_cast<float>(size.height)});
    painter().paint_instead(effect, [&] {
        canvas.add_image(layer, canvas.filter(), Quad::Kind::Sprite, frame, {0, 0, 1, 1}, white);
    });
}

void Effects::screen(const Effect& effect) {
    const Canvas& canvas = gpu_.passes.canvas();
    painter().paint(effect, {canvas.target()}, {.blend = gpu::Blend::Replace, .filter = canvas.filter()},
                    true);
}

Bindings& Effects::bind(const LoadedShader& shader, Value values) {
    return painter().bind(shader, values);
}

void Effects::age() {
    if (painter_) painter_->age();
}

} // namespace molt
