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
    table.each_field([&](std::string_view name, Value value) {
        if (!set_named(bindings, name, value)) set_value(bindings, bindings.find(name), value);
    });
}

bool GpuServices::set_named(Bindings& bindings, std::string_view name, Value value) const {
    const gpu::Parameters& parameters = bindings.program().parameters();
    if (const Bindings::Parameter* parameter = parameters.find(name)) {
        set_value(bindings, *parameter, value);
        return true;
    }
    const std::string prefix = fmt("{}.", name);
    const auto inside = [&](const Bindings::Parameter& each) { return each.name.starts_with(prefix); };
    if (value.kind() != Value::Kind::Record || std::ranges::none_of(parameters.all(), inside)) return false;
    value.each_field([&](std::string_view member, Value field) {
        const std::string path = prefix + std::string(member);
        if (!set_named(bindings, path, field)) (void)bindings.find(path);
    });
    return true;
}

void GpuServices::set_members(Bindings& bindings, const Bindings::Parameter& parameter, Value record) const {
    const gpu::Parameters& parameters = bindings.program().parameters();
    record.each_field([&](std::string_view name, Value field) {
        const Bindings::Parameter* member = parameters.member(parameter, name);
        if (member && member->slot >= 0)
            set_value(bindings, *member, field);
        else if (!set_named(bindings, fmt("{}.{}", parameters.path(parameter), name), field) && !member &&
                 parameter.slot >= 0)
            bindings.refuse(parameter, fmt("with no member \"{}\"", name));
    });
}

void GpuServices::set_value(Bindings& bindings, const Bindings::Parameter& parameter, Value value) const {
    using Shape = gpu::DataType::Kind;
    const bool uniform = parameter.binding->kind == gpu::Binding::Kind::Uniform;
    const gpu::DataType& type = *parameter.type;
    if (uniform && type.kind == Shape::Struct && value.kind() == Value::Kind::Record) {
        set_members(bindings, parameter, value);
        return;
    }
    if (parameter.slot < 0) return;
    if (!uniform || (type.kind != Shape::Numbers && value.kind() == Value::Kind::Other)) {
        set_resource(bindings, parameter, value);
        return;
    }
    try {
        pack(value, type, bindings.bytes_for(parameter));
    } catch (const Misfit& misfit) {
        const std::string subject = misfit.path.empty() ? "" : fmt("{}{} ", parameter.name, misfit.path);
        if (!value.handle<NamedBuffer>())
            bindings.refuse(parameter, fmt("and {}{}", subject, misfit.problem));
        set_resource(bindings, parameter, value);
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
