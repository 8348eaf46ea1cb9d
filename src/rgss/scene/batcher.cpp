#include "rgss/scene/batcher.h"

#include "draw/passes/services.h"
#include "runtime/engine.h"

namespace molt::embedded {
std::string_view pieces_wgsl();
}

namespace molt::rgss {
namespace {

constexpr std::array<std::string_view, 7> fragments{"plain", "solid",    "toned",  "aligned",
                                                    "veil",  "enlarged", "reduced"};

const RowLayout& piece_layout() {
    constexpr auto f32 = gpu::Scalar::F32;
    static const RowLayout layout{sizeof(Piece),
                                  {{"origin", offsetof(Affine, origin), f32, 2},
                                   {"axes", offsetof(Affine, x_axis), f32, 4},
                                   {"part", offsetof(Piece, part), f32, 4},
                                   {"tint", offsetof(Piece, tint), f32, 4},
                                   {"tone", offsetof(Piece, tone), f32, 4},
                                   {"color", offsetof(Piece, color), f32, 4}}};
    return layout;
}

} // namespace

Batcher::Batcher(Runtime& runtime)
    : passes_(runtime.engine().gpu().passes),
      code_(
          std::make_shared<gpu::ShaderCode>(gpu::builtin_shader("RGSS's shader", embedded::pieces_wgsl()))) {}

void Batcher::flush(const std::shared_ptr<Sheet>& mask) {
    if (pieces_.empty()) return;
    const auto shading = static_cast<std::size_t>(style_.shading);
    std::shared_ptr<gpu::Program>& program = programs_[shading];
    if (!program)
        program = gpu::Program::builtin(
            code_, style_.shading == Style::Shading::Toned ? "toned_corner" : "plain_corner",
            fragments[shading]);

    Bindings& bindings = passes_.bind(program);
    if (sheet_) bindings.set_texture("picture", sheet_);
    if (mask) bindings.set_texture("mask", mask);
    bindings.set_default_sampler({style_.filter, style_.wrap, style_.wrap});
    const std::span bytes = std::as_bytes(std::span(pieces_));
    const Passes::Streamed room = passes_.stream(bytes.size());
    std::ranges::copy(bytes, room.bytes.begin());
    drop();
    const VertexSource source{room.range, &piece_layout(), true};
    passes_.draw({.state = {.topology = gpu::Topology::TriangleStrip, .blend = blend_state(style_.blend)},
                  .sources = {&source, 1},
                  .count = 4});
}

} // namespace molt::rgss
