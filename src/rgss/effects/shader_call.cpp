#include "rgss/effects/shader_call.h"

#include "draw/effects/channels.h"
#include "draw/passes/services.h"
#include "rgss/effects/effect.h"
#include "rgss/effects/packing.h"
#include "rgss/effects/shaders.h"
#include "runtime/engine.h"
#include "runtime/shader_inputs.h"

namespace molt::rgss {
namespace {

using Parameter = Bindings::Parameter;
using Kind = gpu::Binding::Kind;

struct Texture {
    const Parameter* parameter = nullptr;
    PictureCopies::Copy copy;
};

/// Each texture that the shader reads, with what it is to have. This may record passes.
std::vector<Texture> textures_for(const Meshes& meshes, PictureCopies& copies, Effect& effect,
                                  const ShaderCall& call) {
    const EffectShader& shader = effect.shader();
    std::vector<Texture> textures;
    for (const Parameter& parameter : shader.program->parameters().all()) {
        if (parameter.slot < 0 || parameter.binding->kind != Kind::Texture) continue;
        const auto slot = std::ranges::find(shader.slots, &parameter, &Slot::parameter);
        const int number = slot != shader.slots.end() && slot->set == Slot::script_set ? slot->number : -1;
        std::shared_ptr<Sheet> given;
        effect.each_value([&](const Parameter& each, const Effect::Value& value) {
            if (&each == &parameter) given = meshes.texture(std::get<Ptr<Bitmap>>(value).get());
        });
        if (!given || (number == 0 && call.picture_wins))
            textures.push_back({&parameter, {number > 0 ? meshes.blank() : call.picture}});
        else
            textures.push_back({&parameter, shader.program->code().shadertoy ? copies.flipped(given)
                                                                             : PictureCopies::Copy{given}});
    }
    return textures;
}

void set_block(Bindings& bindings, const Parameter& parameter, std::span<const std::byte> bytes) {
    const std::span room = bindings.bytes_for(parameter);
    std::ranges::fill(room, std::byte());
    std::ranges::copy(bytes.first(std::min(bytes.size(), room.size())), room.begin());
}

void set_transforms(Bindings& bindings, const EffectShader& shader, const Placement& scene,
                    const Placement& object) {
    for (const auto& [set, number, parameter] : shader.slots)
        if (set <= Slot::object_set && number == 0 && parameter->slot >= 0 &&
            parameter->binding->kind == Kind::Uniform)
            set_block(bindings, *parameter,
                      std::as_bytes(std::span((set == Slot::scene_set ? scene : object).matrix)));
}

} // namespace

void call_shader(Runtime& runtime, PictureCopies& copies, Effect& effect, const ShaderCall& call) {
    const EffectShader& shader = effect.shader();
    const ShaderInputs& inputs = shader_inputs(runtime.engine());
    Passes& passes = runtime.engine().gpu().passes;
    auto& meshes = runtime.part<Meshes>();
    const std::vector<Texture> textures = textures_for(meshes, copies, effect, call);

    Bindings& bindings = passes.bind(shader.program);
    bindings.set_default_sampler({gpu::Filter::Nearest});
    if (shader.has_vertex_stage)
        set_transforms(bindings, shader, projection(passes.target_size()), call.mesh.model);
    const Size size = call.picture->size();
    std::array<Size, 4> channels{size, size, size, size};
    for (const auto& [parameter, copy] : textures) {
        bindings.set_texture(*parameter, copy.sheet);
        const std::string_view name = parameter->name;
        if (name >= "iChannel0" && name <= "iChannel3")
            channels.at(static_cast<std::size_t>(name[8] - '0')) = copy.sheet->size();
    }
    describe_channels(bindings, channels, inputs.time);
    effect.each_value([&](const Parameter& parameter, const Effect::Value& value) {
        if (const auto* numbers = std::get_if<Effect::Numbers>(&value))
            pack_numbers(numbers->all, *parameter.type, bindings.bytes_for(parameter));
        else if (const auto* block = std::get_if<Effect::Block>(&value))
            set_block(bindings, parameter, *block);
        else if (const auto* sampler = std::get_if<gpu::SamplerState>(&value))
            bindings.set_sampler(parameter, *sampler);
    });
    inputs.offer_plain(bindings, size, call.screen_to_picture);
    inputs.offer_shadertoy(bindings, size, call.screen_to_picture);
    bindings.zero_the_rest();
    meshes.finish(*shader.program, call.mesh,
                  shader.has_vertex_stage ? Meshes::Form::Local : Meshes::Form::Straight, call.blend);
}

} // namespace molt::rgss
