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

constexpr std::array<gpu::Attribute, 2> stamp_attributes{
    {{Type::Float2, offsetof(Stamp, at)}, {Type::Color, offsetof(Stamp, color)}}};

constexpr std::array<gpu::Attribute, 4> posed_attributes{{{Type::Float2, offsetof(PosedStamp, at)},
                                                          {Type::Color, offsetof(PosedStamp, color)},
                                                          {Type::Uint, offsetof(PosedStamp, across)},
                                                          {Type::Uint, offsetof(PosedStamp, down)}}};

using Per = gpu::VertexInput::Per;
constexpr std::array<gpu::VertexInput, 1> quad_inputs{{{attributes, sizeof(Quad), Per::Instance}}};
constexpr std::array<gpu::VertexInput, 1> speck_inputs{{{speck_attributes, sizeof(Specks::Vertex)}}};
/// A crowd's model is given once for each corner, which needs nothing that an old GPU lacks.
constexpr std::array<gpu::VertexInput, 2> stamp_inputs{
    {{attributes, sizeof(Quad)}, {stamp_attributes, sizeof(Stamp), Per::Instance}}};
constexpr std::array<gpu::VertexInput, 2> posed_inputs{
    {{attributes, sizeof(Quad)}, {posed_attributes, sizeof(PosedStamp), Per::Instance}}};
using Model = std::array<Quad, 4>;

enum Program : std::size_t { Sprites, Regions, Shapes, Mixed, Replacing };
constexpr std::array<std::string_view, 5> fragment_shaders{"sprites", "regions", "shapes", "mixed",
                                                           "replacing"};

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
    : device_(device), shader_(device, embedded::quads_wgsl()), quads_(device),
      stamps_(device, device.adapter().info.software ? gpu::Buffer::Use::Any : gpu::Buffer::Use::Vertices),
      models_(device), specks_(device), collage_(device), blank_(Pixels({1, 1})), player_(device) {}

const gpu::Pipeline& Renderer::pipeline_for(const Batch& batch, Feed feed) {
    const Program shader = shader_for(batch);
    gpu::Pipeline::Description wanted{.fragment = fragment_shaders[shader],
                                      .inputs = quad_inputs,
                                      .blend = batch.state.blend,
                                      .format = batch.state.target->shape().format};
    switch (feed) {
    case Feed::Quads: wanted.vertex = shader == Sprites ? "sprite_corner" : "any_corner"; break;
    case Feed::Stamps:
        wanted.vertex = shader == Sprites ? "stamped_sprite_corner" : "stamped_any_corner";
        wanted.inputs = stamp_inputs;
        break;
    case Feed::PosedStamps:
        wanted.vertex = shader == Sprites ? "posed_sprite_corner" : "posed_any_corner";
        wanted.inputs = posed_inputs;
        break;
    case Feed::Specks:
        wanted.vertex = "speck_corner";
        wanted.inputs = speck_inputs;
        break;
    case Feed::StampedSpecks:
    case Feed::PosedSpecks:
        wanted.vertex = feed == Feed::PosedSpecks ? "posed_speck_corner" : "stamped_speck_corner";
        wanted.storage = true;
        break;
    }
    if (is_specks(feed)) {
        wanted.fragment = "specks";
        wanted.primitive = gpu::Primitive::Triangles;
    }
    return pipelines_.try_emplace({wanted.format, feed, shader, wanted.blend}, device_, shader_, wanted)
        .first->second;
}

void Renderer::set_up(gpu::Commands& commands, const Batch& batch, Feed feed) {
    if (const gpu::Pipeline& wanted = pipeline_for(batch, feed); &wanted != current_) {
        current_ = &wanted;
        commands.set_pipeline(wanted.handle());
        commands.set_viewport(scaled(batch.state.target->size(), is_specks(feed) ? Specks::guard_band : 1));
        const auto bind = [&](std::uint32_t slot, const gpu::StreamBuffer& vertices) {
            commands.set_vertices(slot, vertices.buffer(), 0, vertices.buffer().size());
        };
        switch (feed) {
        case Feed::Quads: bind(0, quads_); break;
        case Feed::Specks: bind(0, specks_.vertices()); break;
        case Feed::Stamps:
        case Feed::PosedStamps: bind(1, stamps_); break;
        case Feed::StampedSpecks:
        case Feed::PosedSpecks:
            commands.set_group(1, wanted.storage_group(device_, stamps_.buffer()).get());
            break;
        }
    }
    commands.set_group(0, (batch.sheet ? *batch.sheet : blank_).texture(device_).binding(batch.filter));
    commands.set_scissor(batch.state.scissor);
}

void Renderer::upload_stamps(const DrawList& list) {
    if (list.stamps().empty()) return;
    stamps_.reserve(list.stamps().size_bytes());
    stamps_.write(0, list.stamps());
    const auto crowds = static_cast<std::size_t>(
        std::ranges::count_if(list.batches(), [](const Batch& batch) { return batch.crowd != Crowd::None; }));
    models_.reserve(crowds * sizeof(Model));
    models_used_ = 0;
}

void Renderer::draw_crowd(gpu::Commands& commands, const Batch& crowd, const Quad& model) {
    const std::optional<Quad> speck = specks_.enclose(model, crowd);
    Model copies;
    copies.fill(speck.value_or(model));
    models_.write(models_used_, std::as_bytes(std::span(copies)));
    if (crowd.crowd == Crowd::Posed)
        set_up(commands, crowd, speck ? Feed::PosedSpecks : Feed::PosedStamps);
    else
        set_up(commands, crowd, speck ? Feed::StampedSpecks : Feed::Stamps);
    commands.set_vertices(0, models_.buffer(), models_used_, sizeof(Model));
    models_used_ += sizeof(Model);
    const std::uint32_t first = crowd.stamps_at / crowd.stamp_size();
    if (speck)
        commands.draw(first * 3, crowd.stamps * 3);
    else
        commands.draw(0, 4, first, crowd.stamps);
}

int Renderer::render(const DrawList& list, PassList& passes) {
    // Neighbouring batches go up in one piece.
    std::size_t from = 0, to = 0;
    const auto upload = [&] {
        quads_.write(from * sizeof(Quad), std::as_bytes(list.quads().subspan(from, to - from)));
    };
    quads_.reserve(list.quads().size_bytes());
    upload_stamps(list);
    collage_.begin(list);
    player_.begin(passes);

    gpu::Commands commands(device_);
    const Sheet* target = nullptr;
    int draw_calls = 0;
    for (std::size_t next = 0; next < list.batches().size();) {
        const std::optional<Collage::Merged> merged = collage_.merge(list, next);
        const Batch& batch = merged ? merged->batch : list.batches()[next];
        const std::span<const Quad> quads =
            merged ? merged->quads : list.quads().subspan(batch.first, batch.count);
        next += merged ? merged->batches : 1;

        const bool interrupted = player_.play(commands, batch.steps);
        if (interrupted || batch.clear || batch.state.target.get() != target) {
            target = batch.state.target.get();
            current_ = nullptr;
            commands.begin_pass(batch.state.target->texture(device_).attachment(),
                                batch.clear ? std::optional(premultiplied(*batch.clear)) : std::nullopt);
        }
        if (batch.drawn() == 0 || batch.state.scissor.empty()) continue;

        if (batch.crowd != Crowd::None) {
            draw_crowd(commands, batch, quads.front());
        } else if (specks_.upload(list, batch, quads)) {
            set_up(commands, batch, Feed::Specks);
            commands.draw(batch.first * 3, batch.count * 3);
        } else {
            set_up(commands, batch, Feed::Quads);
            if (merged) {
                quads_.write(batch.first * sizeof(Quad), std::as_bytes(quads));
            } else {
                if (batch.first != to) {
                    upload();
                    from = batch.first;
                }
                to = batch.first + batch.count;
            }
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
