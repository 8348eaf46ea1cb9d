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

constexpr std::array<gpu::Attribute, 2> speck_attributes{
    {{Type::Float4, offsetof(Specks::Vertex, position)}, {Type::Color, offsetof(Specks::Vertex, color)}}};

struct EntryPoints {
    std::string_view vertex, fragment;
};
enum Program : std::size_t { Sprites, Regions, Shapes, Mixed, Replacing, TinySprites };
constexpr std::array<EntryPoints, 6> entry_points{{{"sprite_corner", "sprites"},
                                                   {"any_corner", "regions"},
                                                   {"any_corner", "shapes"},
                                                   {"any_corner", "mixed"},
                                                   {"any_corner", "replacing"},
                                                   {"speck_corner", "specks"}}};

Program shader_for(const Batch& batch) {
    if (batch.last_kind == Quad::Kind::Sprite) return Sprites;
    if (batch.last_kind == Quad::Kind::Region) return Regions;
    if (batch.state.blend == gpu::Blend::Replace) return Replacing;
    return batch.sheet ? Mixed : Shapes;
}

} // namespace

Renderer::Renderer(gpu::Device& device)
    : device_(device), shader_(device, embedded::quads_wgsl()), quads_(device), specks_(device),
      blank_(Pixels({1, 1})) {}

const gpu::Pipeline& Renderer::pipeline_for(const Batch& batch, bool as_specks) {
    const std::size_t shader = as_specks ? TinySprites : shader_for(batch);
    std::optional<gpu::Pipeline>& pipeline = pipelines_[shader][static_cast<std::size_t>(batch.state.blend)];
    if (!pipeline) {
        const auto [vertex, fragment] = entry_points[shader];
        using Description = gpu::Pipeline::Description;
        const gpu::Blend blend = batch.state.blend;
        pipeline.emplace(device_, shader_,
                         as_specks ? Description{vertex, fragment, speck_attributes, sizeof(Specks::Vertex),
                                                 blend, gpu::Primitive::Triangles}
                                   : Description{vertex, fragment, attributes, sizeof(Quad), blend});
    }
    return *pipeline;
}

int Renderer::render(const DrawList& list) {
    // The quads go up in one piece, unless some batches go as specks instead.
    std::size_t uploaded = 0;
    const auto upload_until = [&](std::size_t end) {
        quads_.write(uploaded * sizeof(Quad), std::as_bytes(list.quads().subspan(uploaded, end - uploaded)));
    };
    quads_.reserve(list.quads().size_bytes());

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

        const bool as_specks = specks_.upload(list, batch);
        if (const gpu::Pipeline& wanted = pipeline_for(batch, as_specks); &wanted != pipeline) {
            pipeline = &wanted;
            commands.set_pipeline(wanted);
            commands.set_vertices(as_specks ? specks_.vertices() : quads_);
            commands.set_viewport(batch.state.target->size(), as_specks ? Specks::guard_band : 1);
        }
        commands.set_texture((batch.sheet ? *batch.sheet : blank_).texture(device_), batch.filter);
        commands.set_scissor(batch.state.scissor);
        if (as_specks) {
            commands.draw_triangles(batch.first, batch.count);
            upload_until(batch.first);
            uploaded = batch.first + batch.count;
        } else {
            commands.draw_quads(batch.first, batch.count);
        }
        ++draw_calls;
    }
    upload_until(list.quads().size());
    commands.submit();
    return draw_calls;
}

} // namespace molt
