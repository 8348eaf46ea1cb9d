#include "draw/passes/bindings.h"

#include "core/error.h"
#include "core/suggest.h"
#include "draw/passes/numbers.h"

namespace molt {
namespace {

using Kind = gpu::Binding::Kind;
using Channel = gpu::FormatInfo::Channel;

std::string describe(const gpu::TextureShape& shape) {
    return fmt("a {}{} texture of {}", shape.samples > 1 ? "multisampled " : "", describe(shape.dimension),
               name_of(shape.format));
}

bool suits(const gpu::Binding& binding, const gpu::TextureShape& shape) {
    if (shape.dimension != binding.dimension || shape.samples > 1 || binding.multisampled) return false;
    const gpu::FormatInfo& format = info(shape.format);
    if (binding.kind == Kind::StorageTexture)
        return shape.storage && format.storage_name == binding.storage_format;
    if (binding.kind != Kind::Texture) return false;
    if (binding.texel == gpu::Texel::Depth) return format.channel == Channel::Depth;
    return binding.texel == (format.channel == Channel::Uint ? gpu::Texel::Uint : gpu::Texel::Float);
}

/// OpenGL takes a uniform block to be a whole number of these.
std::uint32_t block_size(const gpu::Binding& binding) {
    return round_up(binding.type.size, Store::block_size);
}

} // namespace

void Bindings::start(const std::shared_ptr<gpu::Program>& program, const gpu::Device& device) {
    if (program_ != program) program_ = program;
    device_ = &device;
    default_sampler_ = {};
    const gpu::Parameters& parameters = program->parameters();
    const std::span slots = parameters.slots();
    given_.assign(parameters.all().size(), 0);
    resources_.clear();
    resources_.resize(slots.size());
    offsets_.resize(slots.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const gpu::Binding& binding = *slots[i].binding;
        if (binding.kind != Kind::Uniform) continue;
        const std::uint32_t size = block_size(binding);
        offsets_[i] = list_.allocate(size);
        resources_[i].range = {nullptr, slots[i].dynamic ? 0 : offsets_[i], size};
        const std::span bytes = list_.stream().subspan(offsets_[i], size);
        std::ranges::fill(bytes, std::byte());
        std::ranges::copy(binding.initial, bytes.begin());
    }
}

const Bindings::Parameter& Bindings::find(std::string_view name) const {
    const gpu::Parameters& parameters = program_->parameters();
    if (const Parameter* found = parameters.find(name)) return *found;
    std::vector<std::string_view> names;
    std::string twins;
    for (const Parameter& each : parameters.all()) {
        if (each.slot < 0 || each.name.empty()) continue;
        names.push_back(each.name);
        if (each.name == name) twins += fmt("{}\"{}\"", twins.empty() ? "" : " or ", parameters.path(each));
    }
    if (!twins.empty())
        fail("in {}, \"{}\" could be {}; give it inside a table for its struct", program_->name(), name,
             twins);
    const std::string_view close = nearest(name, names);
    fail("{} has no binding \"{}\"{}; it has {}", program_->name(), name,
         close.empty() ? "" : fmt(" (did you mean \"{}\"?)", close), parameters.listing());
}

void Bindings::refuse(const Parameter& parameter, std::string_view problem) const {
    const gpu::Parameters& parameters = program_->parameters();
    fail("in {}, \"{}\" is {}, {}; the shader has {}", program_->name(), parameters.path(parameter),
         parameter.parent < 0 ? describe(*parameter.binding) : "a uniform " + describe(*parameter.type),
         problem, parameters.listing());
}

void Bindings::mark(const Parameter& parameter) {
    std::fill(given_.begin() + parameter.index, given_.begin() + parameter.end, 1);
}

bool Bindings::missing(const Parameter& parameter) const {
    return parameter.required && !given_[parameter.index];
}

std::span<std::byte> Bindings::bytes_for(const Parameter& parameter) {
    const auto slot = static_cast<std::size_t>(parameter.slot);
    if (parameter.binding->kind != Kind::Uniform) refuse(parameter, "and is given numbers");
    if (resources_[slot].range.store) refuse(parameter, "and is given both a buffer and a value");
    mark(parameter);
    return list_.stream().subspan(offsets_[slot] + parameter.offset, parameter.type->size);
}

void Bindings::set_bytes(std::string_view name, std::span<const std::byte> bytes) {
    const Parameter& parameter = find(name);
    if (parameter.slot < 0) return;
    const std::span room = bytes_for(parameter);
    if (bytes.size() > room.size())
        refuse(parameter, fmt("of {} bytes, and is given {}", room.size(), bytes.size()));
    std::ranges::copy(bytes, room.begin());
}

void Bindings::set_texture(const Parameter& parameter, const std::shared_ptr<Sheet>& sheet, int mip) {
    if (parameter.slot < 0) return;
    if (!suits(*parameter.binding, sheet->shape())) {
        const bool unwritable = parameter.binding->kind == Kind::StorageTexture && !sheet->shape().storage;
        refuse(parameter, fmt("and is given {}{}", describe(sheet->shape()),
                              unwritable ? " that shaders can't write to" : ""));
    }
    PassList::Resource& resource = resources_[static_cast<std::size_t>(parameter.slot)];
    resource.sheet = sheet;
    resource.mip = parameter.binding->kind == Kind::StorageTexture ? 0 : mip;
    mark(parameter);
}

void Bindings::set_sampler(const Parameter& parameter, const gpu::SamplerState& sampler) {
    if (parameter.slot < 0) return;
    if (parameter.binding->kind != Kind::Sampler) refuse(parameter, "and is given a sampler");
    resources_[static_cast<std::size_t>(parameter.slot)].sampler = sampler;
    mark(parameter);
}

void Bindings::set_buffer(const Parameter& parameter, const BufferRange& range) {
    if (parameter.slot < 0) return;
    const gpu::Binding& binding = *parameter.binding;
    const bool uniform = binding.kind == Kind::Uniform;
    if (parameter.parent >= 0 || (!uniform && binding.kind != Kind::Storage))
        refuse(parameter, "and is given a buffer");
    if (range.size < binding.type.size)
        refuse(parameter,
               fmt("of at least {} bytes, and is given a buffer of {}", binding.type.size, range.size));
    if (!range.store && (uniform || binding.access != gpu::Access::Read))
        throw std::logic_error("the stream is only for storage that is read");
    const auto slot = static_cast<std::size_t>(parameter.slot);
    resources_[slot].range = {range.store, range.offset, uniform ? block_size(binding) : range.size / 4 * 4};
    offsets_[slot] = 0;
    mark(parameter);
}

void Bindings::offer(std::string_view name, std::span<const double> numbers) {
    const Parameter* parameter = program_->parameters().find(name);
    if (!parameter || !missing(*parameter) || parameter->binding->kind != Kind::Uniform) return;
    const gpu::DataType& type = *parameter->type;
    if (type.kind != gpu::DataType::Kind::Numbers || type.columns > 1) return;
    const std::span bytes = bytes_for(*parameter);
    for (std::size_t i = 0; i < std::min<std::size_t>(type.rows, numbers.size()); ++i)
        (void)store_number(type.scalar, type.scalar == gpu::Scalar::F32 ? numbers[i] : std::floor(numbers[i]),
                           &bytes[i * size_of(type.scalar)]);
}

std::vector<std::string_view> Bindings::missing_textures() const {
    std::vector<std::string_view> names;
    for (const Parameter& parameter : program_->parameters().all())
        if (missing(parameter) && parameter.binding->kind == Kind::Texture) names.push_back(parameter.name);
    return names;
}

bool Bindings::has_all_uniforms() const {
    return std::ranges::none_of(program_->parameters().all(), [&](const Parameter& parameter) {
        return missing(parameter) && parameter.binding->kind == Kind::Uniform;
    });
}

void Bindings::zero_the_rest() {
    for (const Parameter& parameter : program_->parameters().all())
        if (parameter.binding->kind == Kind::Uniform) given_[parameter.index] = 1;
}

std::uint64_t Bindings::finish() {
    const gpu::Parameters& parameters = program_->parameters();
    std::uint64_t textures = 0, unfilterable = 0, unfiltered = 0;
    for (const Parameter& parameter : parameters.all()) {
        if (missing(parameter)) refuse(parameter, "and is missing from \"bind\"");
        if (parameter.slot < 0 || parameter.binding->kind != Kind::Texture) continue;
        const std::uint64_t bit = std::uint64_t{1} << parameter.slot;
        const gpu::FormatInfo& format =
            info(resources_[static_cast<std::size_t>(parameter.slot)].sheet->shape().format);
        textures |= bit;
        if (!format.smooth() && !(format.channel == Channel::Float && device_->limits().filters_float32))
            unfilterable |= bit;
    }
    for (const Parameter& parameter : parameters.all()) {
        if (parameter.slot < 0 || parameter.binding->kind != Kind::Sampler) continue;
        gpu::SamplerState& sampler = resources_[static_cast<std::size_t>(parameter.slot)].sampler;
        if (!given_[parameter.index]) sampler = default_sampler_;
        if (unfilterable == 0 || parameter.binding->comparison) continue;
        if (!given_[parameter.index] && (textures_of(parameter, textures) & ~unfilterable) == 0)
            sampler.filter = gpu::Filter::Nearest;
        if (sampler.filter == gpu::Filter::Nearest) unfiltered |= std::uint64_t{1} << parameter.slot;
    }
    return unfiltered | unfilterable;
}

std::uint64_t Bindings::textures_of(const Parameter& sampler, std::uint64_t all) const {
    constexpr std::string_view suffix = "_sampler";
    if (!sampler.name.ends_with(suffix)) return all;
    const Parameter* texture =
        program_->parameters().find(sampler.name.substr(0, sampler.name.size() - suffix.size()));
    return texture && texture->slot >= 0 ? std::uint64_t{1} << texture->slot : all;
}

} // namespace molt
