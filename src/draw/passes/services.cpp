#include "draw/passes/services.h"

#include "core/error.h"
#include "draw/passes/packing.h"

namespace molt {

GpuServices::GpuServices(Files& files, Canvas& canvas, Images& all_images, gpu::DeviceSource& devices)
    : images(all_images), passes(canvas, devices), shaders(files, passes), textures(images, passes) {}

void GpuServices::set_values(Bindings& bindings, Value table) const {
    if (!table) return;
    if (table.kind() != Value::Kind::Record)
        fail("\"bind\" must be a table with the shader's names as its keys, not {}", table.describe());
    table.each_field(
        [&](std::string_view name, Value value) { set_value(bindings, bindings.find(name), value); });
}

void GpuServices::set_value(Bindings& bindings, const Bindings::Parameter& parameter, Value value) const {
    if (parameter.slot < 0) return;
    const bool uniform = parameter.binding->kind == gpu::Binding::Kind::Uniform;
    const gpu::DataType& type = *parameter.type;
    if (!uniform || (type.kind != gpu::DataType::Kind::Numbers && value.kind() == Value::Kind::Other))
        return set_resource(bindings, parameter, value);

    if (type.kind == gpu::DataType::Kind::Struct && value.kind() == Value::Kind::Record) {
        value.each_field([&](std::string_view name, Value field) {
            const Bindings::Parameter* member = bindings.program().parameters().member(parameter, name);
            if (!member) bindings.refuse(parameter, fmt("with no member \"{}\"", name));
            set_value(bindings, *member, field);
        });
        return;
    }
    try {
        pack(value, type, bindings.bytes_for(parameter));
    } catch (const Misfit& misfit) {
        if (value.handle<NamedBuffer>()) return set_resource(bindings, parameter, value);
        const std::string subject = misfit.path.empty() ? "" : fmt("{}{} ", parameter.name, misfit.path);
        bindings.refuse(parameter, fmt("and {}{}", subject, misfit.problem));
    }
}

void GpuServices::set_resource(Bindings& bindings, const Bindings::Parameter& parameter, Value value) const {
    if (const Image* image = images.find(value.handle<Image>())) {
        if (image->whole) bindings.refuse(parameter, "and is given a region; give it the whole image");
        bindings.set_texture(parameter, image->sheet);
    } else if (const Sampler* sampler = samplers.find(value.handle<Sampler>())) {
        bindings.set_sampler(parameter, sampler->state);
    } else if (const NamedBuffer* buffer = buffers.find(value.handle<NamedBuffer>())) {
        bindings.set_buffer(parameter, BufferRange::all_of(buffer->contents.store));
        buffer->check_rows(*parameter.binding);
    } else {
        bindings.refuse(parameter, fmt("and is given {}", value.describe()));
    }
}

bool GpuServices::age() {
    effects.age();
    const auto nothing = [](const Resource&) {};
    const std::array overdue{shaders.age(), buffers.age(nothing), samplers.age(nothing)};
    return std::ranges::count(overdue, true) > 0;
}

} // namespace molt
