#include "rgss/effects/mesh.h"

#include "draw/passes/services.h"
#include "rgss/bitmap/bitmap.h"
#include "runtime/engine.h"

#include <cstring>

namespace molt::embedded {
std::string_view mesh_wgsl();
}

namespace molt::rgss {
namespace {

/// A buffer feeds inputs by name, and a game's vertex stage may call them anything.
RowLayout layout_for(const gpu::EntryPoint& stage) {
    constexpr std::array<std::uint32_t, 3> offsets{offsetof(Vertex, position), offsetof(Vertex, uv),
                                                   offsetof(Vertex, color)},
        components{4, 2, 4};
    RowLayout layout{sizeof(Vertex)};
    for (const gpu::Varying& input : stage.inputs)
        layout.fields.push_back(
            {input.name, offsets.at(input.location), gpu::Scalar::F32, components.at(input.location)});
    return layout;
}

std::array<float, 4> transformed(const Placement& by, const std::array<float, 4>& point) {
    std::array<float, 4> result{};
    for (std::size_t column = 0; column < 4; ++column)
        for (std::size_t row = 0; row < 4; ++row) result[row] += by.matrix[column * 4 + row] * point[column];
    return result;
}

} // namespace

std::array<Vertex, 6> quad(Rect place, Rect uv) {
    const auto corner = [&](float across, float down) {
        return Vertex{{place.x + place.width * across, place.y + place.height * down, 0, 1},
                      {uv.x + uv.width * across, uv.y + uv.height * down}};
    };
    return {corner(0, 0), corner(1, 0), corner(0, 1), corner(0, 1), corner(1, 0), corner(1, 1)};
}

Placement placement_of(const Affine& flat) {
    const auto [across, down, origin] = flat;
    return {{across.x, across.y, 0, 0, down.x, down.y, 0, 0, 0, 0, 1, 0, origin.x, origin.y, 0, 1}};
}

Placement projection(Size target) {
    const float across = 2 / static_cast<float>(target.width), down = -2 / static_cast<float>(target.height);
    return {{across, 0, 0, 0, 0, down, 0, 0, 0, 0, 0, 0, -1, 1, 0.5f, 1}};
}

Meshes::Meshes(Runtime& runtime)
    : runtime_(runtime), passes_(runtime.engine().gpu().passes),
      code_(std::make_shared<gpu::ShaderCode>(gpu::builtin_shader("RGSS's meshes", embedded::mesh_wgsl()))),
      textured_(gpu::Program::builtin(code_, "corner", "textured")),
      blank_(std::make_shared<Sheet>(Pixels({1, 1}, white))) {}

gpu::Program::Entry Meshes::vertex_stage() const {
    return {code_, textured_->entry(gpu::Stage::Vertex)};
}

const std::shared_ptr<Sheet>& Meshes::texture(Bitmap* bitmap) const {
    if (!bitmap || bitmap->disposed()) return blank_;
    if (const std::shared_ptr<Sheet>& sheet = bitmap->sheet()) return sheet;
    runtime_.warn_once(
        fmt("a bitmap with a side over {} can't be a texture, so white stands in for it", max_image_side));
    return blank_;
}

void Meshes::paint(const Mesh& mesh, const std::shared_ptr<Sheet>& sheet, const gpu::BlendState& blend) {
    Bindings& bindings = passes_.bind(textured_);
    bindings.set_texture("picture", sheet);
    bindings.set_default_sampler({gpu::Filter::Nearest});
    finish(*textured_, mesh, Form::Plain, blend);
}

void Meshes::finish(const gpu::Program& program, const Mesh& mesh, Form form, const gpu::BlendState& blend) {
    const Placement to_clip = projection(passes_.target_size()) * mesh.model;
    const Passes::Streamed room = passes_.stream(mesh.vertices.size_bytes());
    std::byte* out = room.bytes.data();
    for (Vertex vertex : mesh.vertices) {
        if (form != Form::Local) vertex.position = transformed(to_clip, vertex.position);
        vertex.color[3] *= mesh.opacity;
        if (form != Form::Straight)
            for (float& channel : std::span(vertex.color).first(3)) channel *= vertex.color[3];
        std::memcpy(std::exchange(out, out + sizeof vertex), &vertex, sizeof vertex);
    }
    const RowLayout layout = layout_for(*program.entry(gpu::Stage::Vertex));
    const VertexSource source{room.range, &layout};
    passes_.draw({.state = {.blend = blend},
                  .sources = {&source, layout.fields.empty() ? 0u : 1u},
                  .count = static_cast<std::uint32_t>(mesh.vertices.size())});
}

} // namespace molt::rgss
