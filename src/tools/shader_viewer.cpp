#include "tools/shader_viewer.h"

#include "api/effects.h"
#include "core/random.h"
#include "draw/effects/channels.h"

#include <ctime>

namespace molt::tools {
namespace {

constexpr int flat_side = 256, volume_side = 32;

/// Every channel of every texel is random. Depth can't be uploaded, and so is zero.
std::shared_ptr<Sheet> noise(const gpu::Binding& binding) {
    const bool volume = binding.dimension == gpu::Dimension::Volume;
    const int side = volume ? volume_side : flat_side;
    gpu::TextureShape shape{.size = {side, side},
                            .dimension = binding.dimension,
                            .layers = volume                                      ? side
                                      : binding.dimension == gpu::Dimension::Cube ? 6
                                      : binding.dimension == gpu::Dimension::Flat ? 1
                                                                                  : 4};
    if (binding.texel == gpu::Texel::Uint) shape.format = gpu::Format::R32u;
    if (binding.texel == gpu::Texel::Depth) {
        shape.format = gpu::Format::Depth;
        return std::make_shared<Sheet>(shape);
    }
    Random random;
    std::string texels(shape.bytes(), '\0');
    for (char& byte : texels) byte = static_cast<char>(random.up_to(255));
    return std::make_shared<Sheet>(shape, std::move(texels));
}

/// Red grows to the right and green downwards, over checks in blue, with a white ring.
std::shared_ptr<Sheet> test_picture() {
    constexpr int check = 32;
    constexpr float centre = (flat_side - 1) / 2.f, radius = 80, thickness = 8;
    Pixels pixels({flat_side, flat_side});
    for (int y = 0; y < flat_side; ++y) {
        for (int x = 0; x < flat_side; ++x) {
            const float away = length(Vec2{static_cast<float>(x) - centre, static_cast<float>(y) - centre});
            const float ring = std::clamp(thickness / 2 - std::abs(away - radius), 0.f, 1.f);
            const auto channel = [&](int level) {
                return Color::channel(std::lerp(static_cast<float>(level) / 255, 1.f, ring));
            };
            pixels.at(x, y) = {channel(x), channel(y), channel((x / check + y / check) % 2 == 0 ? 64 : 192)};
        }
    }
    return std::make_shared<Sheet>(std::move(pixels));
}

std::array<double, 4> local_date() {
    const std::time_t now = std::time(nullptr);
    const std::tm& local = *std::localtime(&now);
    return {local.tm_year + 1900.0, static_cast<double>(local.tm_mon), static_cast<double>(local.tm_mday),
            (local.tm_hour * 60.0 + local.tm_min) * 60 + local.tm_sec};
}

/// Throws if the shader needs what only a game could give it.
void check_needs(const gpu::Program& program) {
    const auto refuse = [&](std::string_view what, std::string_view name) {
        fail("{} needs {} \"{}\", and `molt view` has none to give; draw it from a game, with gpu.draw",
             program.name(), what, name);
    };
    if (const auto& inputs = program.entry(gpu::Stage::Vertex)->inputs; !inputs.empty())
        refuse("a vertex buffer for", inputs[0].name);
    for (const gpu::Parameters::Slot& slot : program.parameters().slots()) {
        const gpu::Binding& binding = *slot.binding;
        if (binding.kind == gpu::Binding::Kind::Storage || binding.kind == gpu::Binding::Kind::StorageTexture)
            refuse(describe(binding), binding.name);
    }
}

class ShaderViewer final : public Game {
public:
    ShaderViewer(Engine& engine, std::string path) : engine_(engine), path_(std::move(path)) {}

    Settings load() override { return settings(); }

    /// After a failure here, the next save starts the viewer again.
    void init() override {
        (void)shader();
        if (engine_.options().host != HostKind::Headless) engine_.gpu().effects.inputs.date = local_date();
    }

    Reload reload(std::span<const std::string> paths) override {
        return {settings(), {paths.begin(), paths.end()}};
    }

    void update(double) override {
        if (engine_.input().pressed("escape")) engine_.quit(0);
        (void)api::effects(engine_); // so that no click is missed, however slowly it draws
    }

    void draw(double) override {
        const LoadedShader& loaded = shader();
        check_needs(*loaded.render.get());
        Effects& effects = api::effects(engine_);
        Bindings& bindings = effects.bind(loaded, {});
        effects.inputs.offer_plain(bindings, engine_.canvas().target()->size());
        bindings.zero_the_rest();

        constexpr Size flat{flat_side, flat_side};
        describe_channels(bindings, {flat, flat, flat, flat}, effects.inputs.time);
        for (const std::string_view name : bindings.missing_textures())
            bindings.set_texture(name, stand_in(*bindings.find(name).binding));
        bindings.set_default_sampler({.wrap_x = gpu::Wrap::Repeat, .wrap_y = gpu::Wrap::Repeat});
        // A vertex stage of its own may make one triangle or two.
        engine_.gpu().passes.draw({.count = loaded.full_screen ? 3 : 6});
    }

private:
    [[nodiscard]] Settings settings() const {
        return {.title = path_, .width = 800, .height = 450, .aspect = Aspect::Adaptive};
    }

    const LoadedShader& shader() {
        Shaders& shaders = engine_.gpu().shaders;
        return *shaders.find(shaders.load(path_));
    }

    const std::shared_ptr<Sheet>& stand_in(const gpu::Binding& binding) {
        const std::string& name = binding.name;
        const bool noisy = name.starts_with("iChannel") || name.find("noise") != std::string::npos ||
                           name.find("Noise") != std::string::npos ||
                           binding.dimension != gpu::Dimension::Flat || binding.texel != gpu::Texel::Float;
        std::shared_ptr<Sheet>& sheet = noisy ? noises_[{binding.dimension, binding.texel}] : picture_;
        if (!sheet) sheet = noisy ? noise(binding) : test_picture();
        return sheet;
    }

    Engine& engine_;
    std::string path_;
    std::shared_ptr<Sheet> picture_;
    std::map<std::pair<gpu::Dimension, gpu::Texel>, std::shared_ptr<Sheet>> noises_;
};

} // namespace

bool is_shader(std::string_view path) {
    return std::ranges::any_of(std::array{".frag", ".vert", ".comp", ".glsl", ".wgsl", ".slang"},
                               [&](std::string_view ending) { return path.ends_with(ending); });
}

std::unique_ptr<Game> make_shader_viewer(Engine& engine, std::string path) {
    return std::make_unique<ShaderViewer>(engine, std::move(path));
}

} // namespace molt::tools
