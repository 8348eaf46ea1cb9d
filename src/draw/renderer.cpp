#include "draw/renderer.h"

namespace molt {

namespace embedded {
std::string_view quads_wgsl();
}

namespace {

using Type = gpu::Attribute::Type;
constexpr std::array<gpu::Attribute, 5> attributes{
    {{Type::Float4, offsetof(Quad, corners)},
     {Type::Float2, offsetof(Quad, corners) + 2 * sizeof(Vec2)},
     {Type::Float4, offsetof(Quad, data)},
     {Type::Color, offsetof(Quad, color)},
     {Type::Uint, offsetof(Quad, kind)}}};

struct EntryPoints {
    std::string_view vertex, fragment;
};
enum Program : std::size_t { Sprites, Regions, Shapes, Mixed, Replacing };
constexpr std::array<EntryPoints, 5> entry_points{{{"sprite_corner", "sprites"},
                                                   {"any_corner", "regions"},
                                                   {"any_corner", "shapes"},
                                                   {"any_corner", "mixed"},
                                                   {"any_corner", "replacing"}}};

Program shader_for(const Batch& batch) {
    if (batch.last_kind == Quad::Kind::Sprite) return Sprites;
    if (batch.last_kind == Quad::Kind::Region) return Regions;
    if (batch.state.blend == gpu::Blend::Replace) return Replacing;
    return batch.sheet ? Mixed : Shapes;
}

} // namespace

Renderer::Renderer(gpu::Device& device)
    : device_(device), shader_(device, embedded::quads_wgsl()), quads_(device), blank_(Pixels({1, 1})) {}

const gpu::Pipeline& Renderer::pipeline_for(const Batch& batch) {
    const std::size_t shader = shader_for(batch);
    std::optional<gpu::Pipeline>& pipeline = pipelines_[shader][static_cast<std::size_t>(batch.state.blend)];
    if (!pipeline) {
        const auto [vertex, fragment] = entry_points[shader];
        pipeline.emplace(
            device_, shader_,
            gpu::Pipeline::Description{vertex, fragment, attributes, sizeof(Quad), batch.state.blend});
    }
    return *pipeline;
}

int Renderer::render(const DrawList& list) {
    quads_.write(std::as_bytes(list.quads()));

    gpu::Commands commands(device_);
    const Sheet* target = nullptr;
    const gpu::Pipeline* pipeline = nullptr;
    int draw_calls = 0;
    for (const Batch& batch : list.batches()) {
        if (batch.clear || batch.state.target.get() != target) {
            target = batch.state.target.get();
            pipeline = nullptr;
            commands.begin_pass(batch.state.target->texture(device_).view(),
                                batch.clear ? std::optional(premultiplied(*batch.clear)) : std::nullopt);
        }
        if (batch.count == 0 || batch.state.scissor.empty()) continue;

        if (!pipeline) commands.set_instances(quads_);
        if (const gpu::Pipeline& wanted = pipeline_for(batch); &wanted != pipeline) {
            pipeline = &wanted;
            commands.set_pipeline(wanted);
        }
        commands.set_texture((batch.sheet ? *batch.sheet : blank_).texture(device_), batch.filter);
        commands.set_scissor(batch.state.scissor);
        commands.draw_quads(batch.first, batch.count);
        ++draw_calls;
    }
    commands.submit();
    return draw_calls;
}

} // namespace molt
