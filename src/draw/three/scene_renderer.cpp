#include "draw/three/scene_renderer.h"

#include "draw/canvas.h"
#include "draw/passes/passes.h"
#include "gpu/shaders/compiler.h"

namespace molt::embedded {
std::string_view scene_wgsl();
}

namespace molt::three {
namespace {

// These and the structs below are as scene.wgsl has them.
enum Feature : std::uint16_t {
    Textured = 1,
    Bumped = 2,
    Mapped = 4,
    Masked = 8,
    Lit = 16,
    Shadowed = 32,
    Lamps = 64,
    Neutral = 128,
    Aces = 256,
    Encoded = 512,
};

struct SurfaceBlock {
    glm::vec4 color;
    glm::vec3 emissive;
    float cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    float least_alpha;
    std::uint32_t vertex_count;
    glm::vec2 padding;
    /// Two rows of a transform. The first ends with the UV set, and the second with how texels are stored.
    std::array<std::array<glm::vec4, 2>, Surface::slot_count> maps;
};

constexpr std::array<std::pair<std::string_view, std::string_view>, Surface::slot_count> map_names{{
    {"color_map", "color_map_sampler"},
    {"emissive_map", "emissive_map_sampler"},
    {"normal_map", "normal_map_sampler"},
    {"metal_map", "metal_map_sampler"},
    {"occlusion_map", "occlusion_map_sampler"},
}};

const RowLayout& instance_layout() {
    constexpr auto f32 = gpu::Scalar::F32;
    constexpr std::uint32_t axis = sizeof(glm::vec3);
    static const RowLayout layout{sizeof(Instance),
                                  {{"x_axis", 0, f32, 3},
                                   {"y_axis", axis, f32, 3},
                                   {"z_axis", 2 * axis, f32, 3},
                                   {"origin", 3 * axis, f32, 3},
                                   {"tint", offsetof(Instance, tint), f32, 4},
                                   {"pose", offsetof(Instance, pose), gpu::Scalar::U32, 1}}};
    return layout;
}

/// An image can be declared again as something that no surface can show.
bool has_map(const Surface& surface, std::size_t slot) {
    const std::shared_ptr<Sheet>& sheet = surface.maps[slot].sheet();
    return sheet && sheet->is_picture();
}

SurfaceBlock block_of(const Kind& kind) {
    const Surface& surface = *kind.surface;
    SurfaceBlock block{surface.color,
                       surface.emissive,
                       surface.alpha_mode == Model::AlphaMode::Mask ? surface.alpha_cutoff : 0,
                       surface.metallic,
                       surface.roughness,
                       surface.normal_scale,
                       surface.occlusion_strength,
                       surface.alpha_mode == Model::AlphaMode::Blend ? 0.f : 1.f,
                       kind.geometry->vertex_count};
    for (std::size_t slot = 0; slot < block.maps.size(); ++slot) {
        if (!has_map(surface, slot)) continue;
        const Map& map = surface.maps[slot];
        const glm::mat3 rows = glm::transpose(map.transform);
        const Sheet& sheet = *map.sheet();
        const int storage = sheet.is_premultiplied() ? 2 : sheet.shape().format != gpu::Format::Rgba8Srgb;
        block.maps[slot] = {glm::vec4(rows[0], map.uv_set), glm::vec4(rows[1], storage)};
    }
    return block;
}

/// The pixels that a rectangle of the canvas covers, or its bounding box if the transform turns it.
Box pixels_of(const Rect& area, const Affine& transform) {
    Box box;
    for (const float x : {area.x, area.x + area.width}) {
        for (const float y : {area.y, area.y + area.height}) {
            const Vec2 corner = transform.point({x, y});
            box.add(glm::vec3(corner.x, corner.y, 0));
        }
    }
    return box;
}

} // namespace

struct SceneRenderer::Frame {
    glm::mat4 to_clip, to_shadow;
    glm::vec4 eye, forward;
    glm::vec3 to_sun;
    float shadow_texel;
    glm::vec3 sunlight;
    float shadow_distance;
    glm::vec3 sky;
    float exposure;
    glm::vec3 ground;
    std::uint32_t lamp_count;
    std::array<Scene::Lamp, Scene::max_lamps> lamps;
};

SceneRenderer::SceneRenderer(Passes& passes)
    : passes_(passes),
      code_(std::make_shared<gpu::ShaderCode>(gpu::builtin_shader("the 3D shader", embedded::scene_wgsl()))),
      white_(std::make_shared<Sheet>(gpu::TextureShape{.size = {1, 1}}, std::string(4, '\xff'))),
      no_shadows_(std::make_shared<Sheet>(gpu::TextureShape{.size = {1, 1}, .format = gpu::Format::Depth})),
      frame_(std::make_unique<Frame>()) {}

SceneRenderer::~SceneRenderer() = default;

const std::shared_ptr<gpu::Program>& SceneRenderer::program(std::string_view vertex,
                                                            std::string_view fragment, unsigned features) {
    std::shared_ptr<gpu::Program>& program = programs_[{vertex, fragment, features}];
    if (!program) program = gpu::Program::builtin(code_, vertex, fragment, {{"features", features}});
    return program;
}

void SceneRenderer::set_map(Bindings& bindings, const Surface& surface, std::size_t slot) const {
    bindings.set_texture(map_names[slot].first, has_map(surface, slot) ? surface.maps[slot].sheet() : white_);
    bindings.set_sampler(map_names[slot].second, surface.maps[slot].sampler);
}

SceneRenderer::Shot::Shot(SceneRenderer& renderer, Scene& scene, const View& view)
    : renderer_(renderer), passes_(renderer.passes_), scene_(scene),
      size_(passes_.canvas().target()->size()) {
    const Box whole = pixels_of(view.camera.area, passes_.canvas().transform());
    const glm::vec2 sides(size_.width, size_.height);
    const auto pixel = [&](glm::vec2 at) { return glm::round(glm::clamp(at, glm::vec2(0), sides)); };
    if (whole.empty()) return;
    const glm::ivec2 from = pixel(whole.min), to = pixel(whole.max);
    pixels_ = intersection({from.x, from.y, to.x - from.x, to.y - from.y}, passes_.canvas().clip_area());

    // Stretches the part that is drawn over all of clip space.
    const Rect part = pixels_.rect();
    const glm::vec2 half = glm::vec2(part.width, part.height) / 2.f;
    const glm::vec2 shift = (glm::vec2(whole.centre()) - glm::vec2(part.x, part.y) - half) / half;
    glm::mat4 crop(1);
    crop[0].x = whole.half().x / half.x;
    crop[1].y = whole.half().y / half.y;
    crop[3] = {shift.x, -shift.y, 0, 1};
    if (!hidden()) scene.begin(view, crop * view.camera.world_to_clip());
}

void SceneRenderer::Shot::draw(const Scene::Draw& draw, Bindings& bindings, gpu::RenderState state,
                               std::optional<PixelRect> viewport) {
    const Geometry& geometry = *draw.kind.geometry;
    if (draw.kind.posed) {
        bindings.set_buffer("bends", geometry.bends);
        bindings.set_buffer("poses", scene_.poses());
    }
    bindings.set_uniform("surface", block_of(draw.kind));
    const std::array sources{VertexSource{geometry.vertices, &Geometry::vertex_layout()},
                             VertexSource{draw.instances, &instance_layout(), true}};
    passes_.draw({.state = state, .sources = sources, .indices = geometry.indices, .viewport = viewport});
}

void SceneRenderer::Shot::draw_shadows() {
    if (scene_.shadow_draws().empty()) return;
    const int side = scene_.view().sun.shadow_size;
    shadow_map_ = passes_.scratch().borrow({.size = {side, side}, .format = gpu::Format::Depth});
    const glm::mat4 to_clip = scene_.shadow_fit().world_to_clip();
    passes_.run({.depth = shadow_map_.sheet()}, [&] {
        for (const Scene::Draw& each : scene_.shadow_draws()) {
            const Surface& surface = *each.kind.surface;
            const bool holed = each.kind.blended || surface.alpha_mode == Model::AlphaMode::Mask;
            const unsigned features = holed && has_map(surface, Surface::BaseColor) ? Textured : 0;
            Bindings& bindings = passes_.bind(renderer_.program(
                each.kind.posed ? "posed_caster" : "still_caster", holed ? "holed_caster" : "", features));
            bindings.set_uniform("sun_to_clip", to_clip);
            renderer_.set_map(bindings, surface, Surface::BaseColor);
            draw(each, bindings, {.slope_bias = 1.5f}, {});
        }
    });
}

void SceneRenderer::Shot::draw_lit(const Scene::Draw& each) {
    const Surface& surface = *each.kind.surface;
    const bool shadowed = !scene_.shadow_draws().empty();
    unsigned features = 0;
    const auto with = [&](Feature feature, bool wanted) { features |= wanted ? unsigned{feature} : 0; };
    with(Textured, has_map(surface, Surface::BaseColor));
    with(Masked, surface.alpha_mode == Model::AlphaMode::Mask);
    if (!surface.unlit) {
        with(Lit, true);
        with(Bumped, has_map(surface, Surface::Normal));
        with(Mapped, has_map(surface, Surface::Emissive) || has_map(surface, Surface::MetallicRoughness) ||
                         has_map(surface, Surface::Occlusion));
        with(Shadowed, shadowed);
        with(Lamps, !scene_.lamps().empty());
        with(Neutral, scene_.view().tone_mapping == ToneMapping::Neutral);
        with(Aces, scene_.view().tone_mapping == ToneMapping::Aces);
    }
    Bindings& bindings =
        passes_.bind(renderer_.program(each.kind.posed ? "posed" : "still", "shade", features));
    bindings.set_uniform("frame", *renderer_.frame_);
    bindings.set_texture("shadow_map", shadowed ? shadow_map_.sheet() : renderer_.no_shadows_);
    bindings.set_sampler("shadow_map_sampler", {});
    for (std::size_t slot = 0; slot < Surface::slot_count; ++slot) renderer_.set_map(bindings, surface, slot);
    draw(each, bindings,
         {.cull = surface.double_sided ? gpu::Cull::None : gpu::Cull::Back,
          .clockwise = each.kind.mirrored,
          .blend = blend_state(each.kind.blended ? gpu::Blend::Alpha : gpu::Blend::Replace),
          .depth_write = !each.kind.blended,
          .depth_test = gpu::Compare::LessEqual},
         pixels_);
}

void SceneRenderer::Shot::lay_over(std::span<const Scene::Draw> draws) {
    const bool first = !std::exchange(begun_, true);
    if (!first && draws.empty()) return;
    const View& view = scene_.view();
    const Transform& eye = view.camera.place;
    const auto light = [](Color color, float intensity) { return glm::vec3(linear(color)) * intensity; };
    Frame& frame = *renderer_.frame_;
    frame = {scene_.to_clip(),
             scene_.shadow_draws().empty() ? glm::mat4(1) : scene_.shadow_fit().world_to_clip(),
             view.camera.orthographic ? glm::vec4(eye[2], 0) : glm::vec4(eye[3], 1),
             {-eye[2], glm::dot(eye[2], eye[3])},
             -view.sun.direction,
             scene_.shadow_fit().texel(),
             light(view.sun.color, view.sun.intensity),
             view.sun.shadow_distance,
             light(view.ambient.sky, view.ambient.intensity),
             view.exposure,
             light(view.ambient.ground, view.ambient.intensity),
             static_cast<std::uint32_t>(scene_.lamps().size())};
    std::ranges::copy(scene_.lamps(), frame.lamps.begin());

    // A target of floats keeps light that is brighter than white.
    const gpu::Format onto = passes_.canvas().target()->shape().format;
    const bool bright = info(onto).channel == gpu::FormatInfo::Channel::Half;
    const ScratchSheets::Loan picture = passes_.scratch().borrow(
        {.size = size_, .format = bright ? gpu::Format::Rgba16f : gpu::Format::Rgba8Srgb});
    if (first)
        depth_ =
            passes_.scratch().borrow({.size = size_, .format = gpu::Format::Depth, .samples = view.samples});
    const glm::vec4 back = linear(first ? view.background : transparent);
    const ColorTarget target{picture.sheet(), {{back.r * back.a, back.g * back.a, back.b * back.a, back.a}}};
    passes_.run({.colors = {&target, 1},
                 .depth = depth_.sheet(),
                 .clear_depth = first ? std::optional(1.f) : std::nullopt,
                 .samples = view.samples},
                [&] {
                    for (const Scene::Draw& each : draws) draw_lit(each);
                });

    passes_.bind(renderer_.program("corner", "lay_over", onto == gpu::Format::Rgba8Srgb ? 0 : Encoded))
        .set_texture("picture", picture.sheet());
    passes_.draw({.state = {.blend = blend_state(gpu::Blend::Alpha),
                            .depth_write = false,
                            .depth_test = gpu::Compare::Always},
                  .count = 6,
                  .viewport = pixels_});
}

} // namespace molt::three
