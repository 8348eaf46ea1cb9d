#include "draw/effects/channels.h"

#include "draw/passes/services.h"

namespace molt {
namespace {

constexpr std::array<std::string_view, 4> channel_names{"iChannel0", "iChannel1", "iChannel2", "iChannel3"};

/// An array in a uniform block gives each item the room of a vec4.
using FourItems = std::array<std::array<float, 4>, 4>;

void set_array(Bindings& bindings, std::string_view name, const FourItems& items) {
    const Bindings::Parameter* parameter = bindings.program().parameters().find(name);
    if (parameter && parameter->required && parameter->binding->kind == gpu::Binding::Kind::Uniform &&
        parameter->type->size == sizeof items)
        bindings.set_uniform(name, items);
}

bool can_flip(const gpu::TextureShape& shape) {
    return shape.dimension == gpu::Dimension::Flat && !is_depth(shape.format) &&
           info(shape.format).channel != gpu::FormatInfo::Channel::Uint;
}

} // namespace

void describe_channels(Bindings& bindings, const std::array<Size, 4>& sizes, double time) {
    FourItems resolutions{}, times{};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        resolutions[i] = {static_cast<float>(sizes[i].width), static_cast<float>(sizes[i].height), 1};
        times[i] = {static_cast<float>(time)};
    }
    set_array(bindings, "iChannelResolution", resolutions);
    set_array(bindings, "iChannelTime", times);
}

Channels::Channels(GpuServices& gpu, PictureCopies& copies, const gpu::Program& program, Value bind)
    : gpu_(gpu), bind_(bind) {
    if (bind.kind() != Value::Kind::Record) return;
    bind.each_field([&](std::string_view name, Value value) {
        const Image* image = gpu.images.find(value.handle<Image>());
        if (!image) return;
        for (std::size_t i = 0; i < channel_names.size(); ++i)
            if (name == channel_names[i]) sizes_[i] = image->sheet->size();
        const Bindings::Parameter* parameter = program.parameters().find(name);
        if (program.code().shadertoy && parameter && parameter->slot >= 0 &&
            parameter->binding->kind == gpu::Binding::Kind::Texture && can_flip(image->sheet->shape()))
            flipped_.push_back({parameter->name, copies.flipped(image->sheet)});
    });
}

void Channels::set_values(Bindings& bindings, double time, Size others) const {
    std::array<Size, 4> sizes = sizes_;
    std::ranges::replace(sizes, Size(), others);
    describe_channels(bindings, sizes, time);
    gpu_.set_values(bindings, bind_);
    for (const Flipped& each : flipped_) bindings.set_texture(each.name, each.copy.sheet);
}

} // namespace molt
