#include "gpu/program.h"

#include "core/error.h"
#include "gpu/descriptors.h"
#include "gpu/driver.h"

namespace molt::gpu {
namespace {

/// Only a state that is animated, such as a depth bias, ever makes this many.
constexpr std::size_t max_variants = 128;

/// Fragment inputs that the vertex stage doesn't give are the commonest mismatch, and wgpu names neither.
void check_interface(const EntryPoint& vertex, const EntryPoint& fragment) {
    for (const Varying& input : fragment.inputs) {
        const auto output = std::ranges::find(vertex.outputs, input.location, &Varying::location);
        if (output != vertex.outputs.end() && output->scalar == input.scalar &&
            output->components == input.components)
            continue;
        std::string given;
        for (const Varying& each : vertex.outputs)
            given += fmt("{}{} \"{}\" at location {}", given.empty() ? "" : ", ",
                         describe(each.scalar, each.components), each.name, each.location);
        fail("{}: the fragment stage takes {} \"{}\" at location {}, and the vertex stage gives {}",
             fragment.where, describe(input.scalar, input.components), input.name, input.location,
             given.empty() ? "nothing" : given);
    }
}

/// A format that a fragment stage's output can be drawn onto; none for signed integers.
std::optional<Format> format_for(const Varying& output) {
    if (output.scalar == Scalar::I32) return std::nullopt;
    return output.scalar == Scalar::U32 ? Format::R32u : Format::R8;
}

} // namespace

Program::Program(Entry vertex, Entry fragment, Constants constants)
    : entries_{std::move(vertex), std::move(fragment)}, constants_(std::move(constants)) {
    const EntryPoint& first = *entry(Stage::Vertex);
    if (first.inputs.size() > max_vertex_inputs)
        fail("{}: a vertex stage can have {} inputs, and this has {}", first.where, max_vertex_inputs,
             first.inputs.size());
    std::vector<const EntryPoint*> points{&first};
    if (const EntryPoint* second = entry(Stage::Fragment)) {
        check_interface(first, *second);
        points.push_back(second);
    }
    parameters_ = Parameters(code(), points);
}

Program::Program(Entry compute, Constants constants)
    : entries_{Entry(), Entry(), std::move(compute)}, constants_(std::move(constants)),
      parameters_(code(), std::array{entry(Stage::Compute)}) {}

std::shared_ptr<Program> Program::builtin(const std::shared_ptr<const ShaderCode>& code,
                                          std::string_view vertex, std::string_view fragment,
                                          Constants constants) {
    const auto named = [&](std::string_view name) {
        const auto found = std::ranges::find(code->entry_points, name, &EntryPoint::name);
        if (found == code->entry_points.end()) throw std::logic_error(fmt("{} has no {}", code->name, name));
        return Entry{code, &*found};
    };
    return std::make_shared<Program>(named(vertex), fragment.empty() ? Entry() : named(fragment),
                                     std::move(constants));
}

const Program::Entry& Program::last_entry() const {
    return entries_[entries_[2].point ? 2 : entries_[1].point ? 1 : 0];
}

const ShaderCode& Program::code() const {
    const Entry& vertex = entries_[0];
    return *(vertex.point && !vertex.point->bindings.empty() ? vertex : last_entry()).code;
}

void Program::refuse(Device& device, std::string_view hint) const {
    const std::string error = take_verdict(device);
    if (error.empty()) return;
    fail("{}: the back end \"{}\" refuses this shader: {}{}", last_entry().point->where, backend_name(device),
         error, hint);
}

const Override* Program::unset_override() const {
    for (const Entry& entry : entries_) {
        if (!entry.point) continue;
        for (const Override& each : entry.code->overrides)
            if (each.module == entry.point->module && !each.has_default && !constants_.contains(each.name))
                return &each;
    }
    return nullptr;
}

Program::Pipeline Program::make_pipeline(Device& device, const PipelineKey& key) {
    const Modules& modules = modules_.get(device, [&] {
        Modules made;
        for (std::size_t i = 0; i < made.size(); ++i)
            if (const auto& [code, point] = entries_[i]; point)
                made[i] = make_module(device, code->modules[point->module]);
        refuse(device);
        return made;
    });
    std::array<StageCode, 3> stages;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const auto& [code, point] = entries_[i];
        if (!point) continue;
        stages[i] = {modules[i].get(), point};
        for (const Override& each : code->overrides)
            if (const auto set = constants_.find(each.name);
                set != constants_.end() && each.module == point->module)
                stages[i].constants.emplace_back(each.key, set->second);
    }

    Pipeline made{.layouts = make_layouts(device, name(), parameters_.slots(), key.unfiltered),
                  .id = device.new_id()};
    refuse(device);
    if (entry(Stage::Compute))
        made.compute = make_compute_pipeline(device, made.layouts, stages[2]);
    else
        made.render = make_render_pipeline(device, made.layouts, stages[0], stages[1], key);
    if (const Override* unset = unset_override())
        refuse(device, fmt("; give gpu.shader a value for \"{}\" in its option \"constants\"", unset->name));
    refuse(device,
           key.unfiltered ? "; a texture of depth or of 32-bit floats may need a \"nearest\" sampler" : "");
    return made;
}

const Program::Pipeline& Program::pipeline(Device& device, Variant& variant) {
    return variant.pipeline.get(device, [&] { return make_pipeline(device, variant.key); });
}

const std::shared_ptr<Program::Variant>& Program::variant(Device& device, const PipelineKey& key) {
    if (last_variant_ < variants_.size() && variants_[last_variant_]->key == key)
        return variants_[last_variant_];
    auto found = std::ranges::find_if(variants_, [&](const auto& variant) { return variant->key == key; });
    if (found == variants_.end()) {
        auto made = std::make_shared<Variant>();
        made->key = key;
        (void)pipeline(device, *made);
        if (variants_.size() == max_variants) variants_.clear();
        found = variants_.insert(variants_.end(), std::move(made));
    }
    last_variant_ = static_cast<std::size_t>(found - variants_.begin());
    return *found;
}

void Program::try_out(Device& device) {
    // Some valid shaders make no pipeline in Molt. They load, and the call that uses one says why not.
    const auto unknown_format = [](const Parameters::Slot& slot) {
        return slot.binding->kind == Binding::Kind::StorageTexture &&
               !storage_format(slot.binding->storage_format);
    };
    if (unset_override() || std::ranges::any_of(parameters_.slots(), unknown_format)) return;

    PipelineKey key;
    // A browser lets only a sampler that doesn't filter read a texture of depth.
    const auto is_depth_texture = [](const Parameters::Slot& slot) {
        return slot.binding->kind == Binding::Kind::Texture && slot.binding->texel == Texel::Depth;
    };
    const std::span slots = parameters_.slots();
    if (std::ranges::any_of(slots, is_depth_texture))
        for (std::size_t i = 0; i < slots.size(); ++i)
            if (slots[i].binding->kind == Binding::Kind::Sampler) key.unfiltered |= std::uint64_t{1} << i;
    if (const EntryPoint* vertex = entry(Stage::Vertex)) {
        key.formats.has_depth = true;
        key.vertices.buffer_count = vertex->inputs.empty() ? 0 : 1;
        key.vertices.strides[0] = 16;
        for (std::size_t i = 0; i < vertex->inputs.size(); ++i)
            key.vertices.inputs[i] = {.components = 4, .scalar = vertex->inputs[i].scalar};
    }
    if (const EntryPoint* fragment = entry(Stage::Fragment); fragment && !fragment->outputs.empty()) {
        const Varying& first = fragment->outputs[0];
        const std::optional<Format> format = format_for(first);
        if (format && first.location == 0) key.formats.colors[key.formats.color_count++] = *format;
    }
    (void)make_pipeline(device, key);
}

} // namespace molt::gpu
