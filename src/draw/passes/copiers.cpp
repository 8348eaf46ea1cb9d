#include "draw/passes/copiers.h"

#include "core/error.h"
#include "draw/passes/passes.h"
#include "gpu/shaders/compiler.h"

namespace molt {

namespace embedded {
std::string_view copiers_wgsl();
}

Copiers::Copiers()
    : code_(std::make_shared<gpu::ShaderCode>(
          gpu::builtin_shader("the full-screen stage", embedded::copiers_wgsl()))) {}

gpu::Program::Entry Copiers::full_screen() const {
    return {code_, &*std::ranges::find(code_->entry_points, "corner", &gpu::EntryPoint::name)};
}

void Copiers::copy(Passes& passes, const std::shared_ptr<Sheet>& sheet, int layer, int mip, bool halving) {
    constexpr std::array<std::string_view, 4> names{"flat", "cube", "layers", "volume"};
    const gpu::TextureShape& shape = sheet->shape();
    const auto kind = static_cast<std::size_t>(shape.dimension);
    if (!copies_[kind]) copies_[kind] = gpu::Program::builtin(code_, "corner", fmt("copy_{}", names[kind]));

    const Size size = shape.size_at(mip);
    const auto texel = [&](int side) { return halving ? 1 / static_cast<float>(side) : 0; };
    const auto depth = static_cast<float>(layer);
    Bindings& bindings = passes.bind(copies_[kind]);
    bindings.set_texture(bindings.find(names[kind]), sheet, mip);
    bindings.set_sampler("picker", {gpu::Filter::Nearest});
    bindings.set_uniform("place", std::array{texel(size.width), texel(size.height), depth,
                                             (depth + 0.5f) / static_cast<float>(shape.layers)});
    passes.draw({.count = 3});
}

} // namespace molt
