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

/// A target's area, made `scale` times as large about its centre.
Rect scaled(Size target, float scale) {
    const auto width = static_cast<float>(target.width), height = static_cast<float>(target.height);
    return {width * (1 - scale) / 2, height * (1 - scale) / 2, width * scale, height * scale};
}

} // namespace

Renderer::Renderer(gpu::Device& device)
    : device_(device), shader_(device, embedded::quads_wgsl()), quads_(device), specks_(device),
      blank_(Pixels({1, 1})), player_(device) {}

const gpu::Pipeline& Renderer::pipeline_for(const Batch& batch, bool as_specks) {
    const std::size_t shader = as_specks ? TinySprites : shader_for(batch);
    const gpu::Format format = batch.state.target->shape().format;
    gpu::Pipeline::Description description{
        entry_points[shader].vertex, entry_points[shader].fragment, attributes, sizeof(Quad),
        batch.state.blend,           gpu::Primitive::Quads,         format};
    if (as_specks) {
        description.attributes = speck_attributes;
        description.stride = sizeof(Specks::Vertex);
        description.primitive = gpu::Primitive::Triangles;
    }
    return pipelines_.try_emplace({format, shader, batch.state.blend}, device_, shader_, description)
        .first->second;
}

int Renderer::render(const DrawList& list, PassList& passes) {
    // Neighbouring batches go up in one piece.
    std::size_t from = 0, to = 0;
    const auto upload = [&] {
        quads_.write(from * sizeof(Quad), std::as_bytes(list.quads().subspan(from, to - from)));
    };
    quads_.reserve(list.quads().size_bytes());

    player_.begin(passes);

    gpu::Commands commands(device_);
    const Sheet* target = nullptr;
    const gpu::Pipeline* pipeline = nullptr;
    int draw_calls = 0;
    for (const Batch& batch : list.batches()) {
        const bool interrupted = player_.play(commands, batch.steps);
        if (interrupted || batch.clear || batch.state.target.get() != target) {
            target = batch.state.target.get();
            pipeline = nullptr;
            commands.begin_pass(batch.state.target->texture(device_).attachment(),
                                batch.clear ? std::optional(premultiplied(*batch.clear)) : std::nullopt);
        }
        if (batch.count == 0 || batch.state.scissor.empty()) continue;

        const bool as_specks = specks_.upload(list, batch);
        if (const gpu::Pipeline& wanted = pipeline_for(batch, as_specks); &wanted != pipeline) {
            pipeline = &wanted;
            const gpu::Buffer& vertices = (as_specks ? specks_.vertices() : quads_).buffer();
            commands.set_pipeline(wanted.handle());
            commands.set_vertices(0, vertices, 0, vertices.size());
            commands.set_viewport(scaled(target->size(), as_specks ? Specks::guard_band : 1));
        }
        commands.set_group(0, (batch.sheet ? *batch.sheet : blank_).texture(device_).binding(batch.filter));
        commands.set_scissor(batch.state.scissor);
        if (as_specks) {
            commands.draw(batch.first * 3, batch.count * 3);
        } else {
            if (batch.first != to) {
                upload();
                from = batch.first;
            }
            to = batch.first + batch.count;
            commands.draw(0, 4, batch.first, batch.count);
        }
        ++draw_calls;
    }
    upload();
    player_.play(commands, passes.steps.size());
    commands.submit();
    return draw_calls + player_.end();
}

} // namespace molt
