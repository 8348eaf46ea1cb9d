#pragma once

// A descriptor only holds what it is given. The call that takes it checks it.

#include "rgss/api/gpu_classes.h"

namespace molt::rgss {

template <class Member>
struct MemberOf;
template <class Owner, class T>
struct MemberOf<T Owner::*> {
    using Descriptor = GpuDescriptor<Owner>;
    using Type = T;
};

template <auto member>
void declare_gpu_field(auto& api, std::string_view name, std::string_view doc) {
    using Self = MemberOf<decltype(member)>::Descriptor;
    using Type = MemberOf<decltype(member)>::Type;
    api.property(
        name, doc, [](Runtime&, const Self& self) { return self.it.*member; },
        [](Runtime&, Self& self, Type value) { self.it.*member = std::move(value); });
}

/// `place` is its own among the descriptor's `given`.
template <auto member, std::size_t place>
void declare_gpu_link(auto& api, std::string_view name, std::string_view doc) {
    using Self = MemberOf<decltype(member)>::Descriptor;
    using Held = GpuHandle<typename MemberOf<decltype(member)>::Type::element_type>;
    api.property(
        name, doc,
        [](Runtime&, const Self& self) { return std::static_pointer_cast<Held>(self.given[place]); },
        [](Runtime&, Self& self, const Ptr<Held>& value) {
            self.it.*member = held_by(value);
            self.given[place] = value;
        });
}

template <class T>
void open_gpu_descriptor(auto& api) {
    api.template methods_of<GpuDescriptor<T>>();
    api.acts("initialize_copy(other)", "For `dup` and `clone`.",
             [](Runtime&, GpuDescriptor<T>& self, const GpuDescriptor<T>& other) {
                 self.it = other.it;
                 self.given = other.given;
             });
    declare_gpu_field<&T::label>(api, "label", "A name for errors to use.");
}

void declare_gpu_buffer_descriptors(auto& api) {
    using Buffer = direct::BufferDescriptor;
    open_gpu_descriptor<Buffer>(api);
    declare_gpu_field<&Buffer::size>(api, "size", "In bytes.");
    declare_gpu_field<&Buffer::usage>(api, "usage", "Such as `GPU::VERTEX | GPU::COPY_DST`.");
    declare_gpu_field<&Buffer::mapped_at_creation>(api, "mapped_at_creation",
                                                   "Lets `write` fill it until `unmap`, whatever its usage.");

    using Queries = direct::QuerySetDescriptor;
    open_gpu_descriptor<Queries>(api);
    declare_gpu_field<&Queries::type>(api, "type", "A `GPU::QUERY_TYPE_*`.");
    declare_gpu_field<&Queries::count>(api, "count", "From 1 to 4096.");
}

void declare_gpu_texture_descriptors(auto& api) {
    using Texture = direct::TextureDescriptor;
    open_gpu_descriptor<Texture>(api);
    declare_gpu_field<&Texture::usage>(api, "usage",
                                       "Such as `GPU::TEXTURE_BINDING | GPU::TEXTURE_COPY_DST`.");
    declare_gpu_field<&Texture::dimension>(api, "dimension", "A `GPU::TEXTURE_DIMENSION*`; 2D by default.");
    declare_gpu_field<&Texture::format>(api, "format", "A `GPU::TEXTURE_FORMAT_*`.");
    declare_gpu_field<&Texture::width>(api, "width", "In texels; 1.");
    declare_gpu_field<&Texture::height>(api, "height", "In texels; 1.");
    declare_gpu_field<&Texture::depth_or_array_layers>(api, "depth_or_array_layers", "1 by default.");
    declare_gpu_field<&Texture::mip_level_count>(api, "mip_level_count", "1 by default.");
    declare_gpu_field<&Texture::sample_count>(api, "sample_count", "1, the default, or 4.");

    using View = direct::TextureViewDescriptor;
    open_gpu_descriptor<View>(api);
    declare_gpu_field<&View::format>(api, "format", "The texture's own, which is the default.");
    declare_gpu_field<&View::dimension>(api, "dimension",
                                        "A `GPU::TEXTURE_VIEW_DIMENSION*`; by default, as the texture is.");
    declare_gpu_field<&View::base_mip_level>(api, "base_mip_level", "The first level; 0.");
    declare_gpu_field<&View::mip_level_count>(api, "mip_level_count",
                                              "By default 0xffffffff, for all the rest.");
    declare_gpu_field<&View::base_array_layer>(api, "base_array_layer", "The first layer; 0.");
    declare_gpu_field<&View::array_layer_count>(api, "array_layer_count",
                                                "By default 0xffffffff, for all the rest.");
    declare_gpu_field<&View::aspect>(api, "aspect", "A `GPU::TEXTURE_ASPECT_*`; all by default.");

    using Sampler = direct::SamplerDescriptor;
    constexpr std::string_view address = "A `GPU::ADDRESS_MODE_*`; clamped by default.",
                               filter = "A `GPU::FILTER_MODE_*`; the nearest by default.";
    open_gpu_descriptor<Sampler>(api);
    declare_gpu_field<&Sampler::address_mode_u>(api, "address_mode_u", address);
    declare_gpu_field<&Sampler::address_mode_v>(api, "address_mode_v", address);
    declare_gpu_field<&Sampler::address_mode_w>(api, "address_mode_w", address);
    declare_gpu_field<&Sampler::mag_filter>(api, "mag_filter", filter);
    declare_gpu_field<&Sampler::min_filter>(api, "min_filter", filter);
    declare_gpu_field<&Sampler::mipmap_filter>(api, "mipmap_filter",
                                               "A `GPU::MIPMAP_FILTER_MODE_*`; the nearest by default.");
    declare_gpu_field<&Sampler::lod_min_clamp>(api, "lod_min_clamp", "The first level that it reads; 0.");
    declare_gpu_field<&Sampler::lod_max_clamp>(api, "lod_max_clamp", "The last level that it reads; 32.");
    declare_gpu_field<&Sampler::compare>(api, "compare",
                                         "A `GPU::COMPARE_FUNCTION_*` makes it a comparison sampler.");
    declare_gpu_field<&Sampler::max_anisotropy>(api, "max_anisotropy",
                                                "1 by default. More needs linear filters.");
}

void declare_gpu_binding_descriptors(auto& api) {
    using Count = std::uint32_t;
    using Layout = GpuDescriptor<direct::BindGroupLayoutDescriptor>;
    using Kind = direct::BindGroupLayoutDescriptor::Kind;
    open_gpu_descriptor<direct::BindGroupLayoutDescriptor>(api);
    api.acts("add_uniform(binding, visibility)",
             "A uniform buffer. `visibility` is of `GPU::SHADER_STAGE_*`.",
             [](Runtime&, Layout& self, Count binding, Count visibility) {
                 self.it.entries.push_back({Kind::Uniform, binding, visibility});
             });
    api.acts("add_storage(binding, visibility, read_only = false)", "A storage buffer.",
             [](Runtime&, Layout& self, Count binding, Count visibility, std::optional<bool> read_only) {
                 self.it.entries.push_back({read_only.value_or(false) ? Kind::ReadOnlyStorage : Kind::Storage,
                                            binding, visibility});
             });
    api.acts("add_texture(binding, visibility, sample_type = 0, view_dimension = 0)",
             "A texture to sample; by default of floats, and 2D.",
             [](Runtime&, Layout& self, Count binding, Count visibility, std::optional<Count> type,
                std::optional<Count> dimension) {
                 self.it.entries.push_back(
                     {Kind::Texture, binding, visibility, type.value_or(0), dimension.value_or(0)});
             });
    api.acts("add_sampler(binding, visibility, sampler_type = 0)",
             "A sampler; by default one that may filter.",
             [](Runtime&, Layout& self, Count binding, Count visibility, std::optional<Count> type) {
                 self.it.entries.push_back({Kind::Sampler, binding, visibility, type.value_or(0)});
             });

    using Layouts = direct::PipelineLayoutDescriptor;
    open_gpu_descriptor<Layouts>(api);
    declare_gpu_field<&Layouts::immediate_size>(api, "immediate_size",
                                                "Has no effect: shaders have no immediates.");
    api.acts("add_bind_group_layout(layout)", "That of the next group, from 0.",
             [](Runtime&, GpuDescriptor<Layouts>& self, const GpuHandle<direct::BindGroupLayout>& layout) {
                 self.it.layouts.push_back(layout.it);
             });

    using Group = GpuDescriptor<direct::BindGroupDescriptor>;
    using Buffer = GpuHandle<direct::Buffer>;
    open_gpu_descriptor<direct::BindGroupDescriptor>(api);
    declare_gpu_link<&direct::BindGroupDescriptor::layout, 0>(api, "layout", "What its bindings must fit.");
    api.acts("add_buffer(binding, buffer)", "All of a buffer.",
             [](Runtime&, Group& self, Count binding, const Buffer& buffer) {
                 self.it.entries.push_back({binding, buffer.it});
             });
    api.acts("add_buffer_range(binding, buffer, offset, size)",
             "A part of one. An offset that is a multiple of 256 suits every device.",
             [](Runtime&, Group& self, Count binding, const Buffer& buffer, std::uint64_t offset,
                std::uint64_t size) { self.it.entries.push_back({binding, buffer.it, offset, size}); });
    api.acts("add_texture(binding, view)", "A view, such as a bitmap's `texture_view`.",
             [](Runtime&, Group& self, Count binding, const GpuHandle<direct::TextureView>& view) {
                 self.it.entries.push_back({.binding = binding, .view = view.it});
             });
    api.acts("add_sampler(binding, sampler)", "A sampler.",
             [](Runtime&, Group& self, Count binding, const GpuHandle<direct::Sampler>& sampler) {
                 self.it.entries.push_back({.binding = binding, .sampler = sampler.it});
             });
}

void declare_gpu_render_state(auto& api) {
    using Count = std::uint32_t;
    using Maybe = std::optional<Count>;
    using Self = GpuDescriptor<direct::RenderPipelineDescriptor>;
    api.acts("set_vertex_buffer(slot, stride, step_mode = 1)",
             "The bytes from one row to the next, and a `GPU::VERTEX_STEP_MODE_*`.",
             [](Runtime&, Self& self, Count slot, std::uint64_t stride, Maybe step_mode) {
                 self.it.slot(slot) = {stride, step_mode.value_or(1)};
             });
    api.acts("add_vertex_attribute(slot, location, format, offset)",
             "Feeds an input from so many bytes into each row, as a `GPU::VERTEX_FORMAT_*`.",
             [](Runtime&, Self& self, Count slot, Count location, Count format, std::uint64_t offset) {
                 self.it.add({slot, location, format, offset});
             });
    api.acts("add_color_target(format, write_mask = 15)",
             "The next target, from 0. A bitmap's format is `GPU::TEXTURE_FORMAT_RGBA8_UNORM`.",
             [](Runtime&, Self& self, Count format, Maybe mask) {
                 self.it.target(static_cast<Count>(self.it.targets.size())) = {format, mask.value_or(15)};
             });
    api.acts("set_color_blend(index, color_op, src_factor, dst_factor, alpha_op = 0, alpha_src = 0, "
             "alpha_dst = 0)",
             "Blends onto a target. For alpha, 0 means the same as for colour.",
             [](Runtime&, Self& self, Count index, Count operation, Count source, Count target,
                Maybe alpha_operation, Maybe alpha_source, Maybe alpha_target) {
                 const auto either = [](Maybe own, Count other) { return own && *own != 0 ? *own : other; };
                 self.it.target(index).blend = {
                     {{{operation, source, target},
                       {either(alpha_operation, operation), either(alpha_source, source),
                        either(alpha_target, target)}}}};
             });
    api.acts("set_depth_stencil(format, depth_write, depth_compare, depth_bias = 0, bias_slope_scale = 0, "
             "bias_clamp = 0)",
             "Tests depth. Call it before the stencil's setters, whose values it resets.",
             [](Runtime&, Self& self, Count format, bool write, Count compare, std::optional<int> bias,
                std::optional<double> slope, std::optional<double> clamp) {
                 self.it.depth() = {format,           write, compare, bias.value_or(0), slope.value_or(0),
                                    clamp.value_or(0)};
             });
    api.acts("set_stencil_front(compare, fail_op, depth_fail_op, pass_op)",
             "The stencil test of front faces, and three `GPU::STENCIL_OPERATION_*`.",
             [](Runtime&, Self& self, Count compare, Count failed, Count depth_failed, Count passed) {
                 self.it.depth().front = {compare, failed, depth_failed, passed};
             });
    api.acts("set_stencil_back(compare, fail_op, depth_fail_op, pass_op)", "The same for back faces.",
             [](Runtime&, Self& self, Count compare, Count failed, Count depth_failed, Count passed) {
                 self.it.depth().back = {compare, failed, depth_failed, passed};
             });
    api.acts("set_stencil_masks(read_mask, write_mask)",
             "The bits that are compared, and those that are written.",
             [](Runtime&, Self& self, Count read, Count write) {
                 self.it.depth().read_mask = read;
                 self.it.depth().write_mask = write;
             });
    api.acts("set_primitive(topology, cull_mode = 0, front_face = 0, strip_index_format = 0)",
             "What the vertices make. 0 leaves any of the last three as it is.",
             [](Runtime&, Self& self, Count topology, Maybe cull, Maybe front, Maybe strip) {
                 self.it.topology = topology;
                 if (cull && *cull != 0) self.it.cull_mode = *cull;
                 if (front && *front != 0) self.it.front_face = *front;
                 if (strip && *strip != 0) self.it.strip_index_format = *strip;
             });
    api.acts("set_multisample(count, mask = 0xffffffff, alpha_to_coverage = false)",
             "For targets of 1 or 4 samples.",
             [](Runtime&, Self& self, Count count, Maybe mask, std::optional<bool> coverage) {
                 self.it.sample_count = std::max(count, Count{1});
                 self.it.sample_mask = mask.value_or(UINT32_MAX);
                 self.it.alpha_to_coverage = coverage.value_or(false);
             });
}

void declare_gpu_pipeline_descriptors(auto& api) {
    using Shader = direct::ShaderModuleDescriptor;
    open_gpu_descriptor<Shader>(api);
    declare_gpu_field<&Shader::code>(api, "code", "WGSL.");
    declare_gpu_field<&Shader::entry_point>(
        api, "entry_point", "For a pipeline that names none, if there are several; \"main\".");

    constexpr std::string_view layout =
        "With nil, the shader decides: see the pipeline's `get_bind_group_layout`.";
    using Compute = direct::ComputePipelineDescriptor;
    open_gpu_descriptor<Compute>(api);
    declare_gpu_link<&Compute::layout, 0>(api, "layout", layout);
    declare_gpu_link<&Compute::module, 1>(api, "module", "The shader.");
    declare_gpu_field<&Compute::entry_point>(api, "entry_point", "By default, the module's only one.");

    using Render = direct::RenderPipelineDescriptor;
    open_gpu_descriptor<Render>(api);
    declare_gpu_link<&Render::layout, 0>(api, "layout", layout);
    declare_gpu_link<&Render::vertex_module, 1>(api, "vertex_module", "The shader with the vertex stage.");
    declare_gpu_field<&Render::vertex_entry_point>(api, "vertex_entry_point", "\"main\" by default.");
    declare_gpu_link<&Render::fragment_module, 2>(api, "fragment_module", "With nil, it draws only depth.");
    declare_gpu_field<&Render::fragment_entry_point>(api, "fragment_entry_point", "\"main\" by default.");
    declare_gpu_field<&Render::topology>(api, "topology",
                                         "A `GPU::PRIMITIVE_TOPOLOGY_*`; a list of triangles.");
    declare_gpu_render_state(api);
}

void declare_gpu_pass_descriptors(auto& api) {
    using Count = std::uint32_t;
    using Maybe = std::optional<Count>;
    using Real = std::optional<double>;
    using View = GpuHandle<direct::TextureView>;
    using Self = GpuDescriptor<direct::RenderPassDescriptor>;
    open_gpu_descriptor<direct::ComputePassDescriptor>(api);
    open_gpu_descriptor<direct::RenderPassDescriptor>(api);
    api.acts(
        "add_color_attachment(view, load_op, store_op, clear_r = 0, clear_g = 0, clear_b = 0, clear_a = 1)",
        "The next target, with `GPU::LOAD` or `GPU::CLEAR`, and `GPU::STORE` or `GPU::DISCARD`.",
        [](Runtime&, Self& self, const View& view, Count load, Count store, Real r, Real g, Real b, Real a) {
            direct::check_range("the number of colour attachments", self.it.colors.size() + 1, 0,
                                direct::max_attachments);
            self.it.colors.push_back({view.it,
                                      nullptr,
                                      load,
                                      store,
                                      {r.value_or(0), g.value_or(0), b.value_or(0), a.value_or(1)}});
        });
    api.acts("set_color_resolve(resolve)", "Where the samples of the latest target are averaged to.",
             [](Runtime&, Self& self, const Ptr<View>& resolve) {
                 if (self.it.colors.empty()) direct::fail_missing("colour attachment yet");
                 self.it.colors.back().resolve = held_by(resolve);
             });
    api.acts("set_depth_stencil_attachment(view, depth_load_op, depth_store_op, depth_clear_value = 1, "
             "stencil_load_op = 2, stencil_store_op = 1, stencil_clear_value = 0, depth_read_only = false, "
             "stencil_read_only = false)",
             "A depth buffer, such as a bitmap's `depth_stencil_view`. By default the stencil is cleared and "
             "stored.",
             [](Runtime&, Self& self, const Ptr<View>& view, Count load, Count store, Real depth,
                Maybe stencil_load, Maybe stencil_store, Maybe stencil, std::optional<bool> depth_fixed,
                std::optional<bool> stencil_fixed) {
                 self.it.depth_view = held_by(view);
                 self.it.depth = {load, store, depth.value_or(1), depth_fixed.value_or(false)};
                 self.it.stencil = {stencil_load.value_or(direct::load_op_clear),
                                    stencil_store.value_or(direct::store_op_store), 1.0 * stencil.value_or(0),
                                    stencil_fixed.value_or(false)};
             });
    api.acts("set_occlusion_query_set(query_set)", "Has no effect, since no call starts a query.",
             [](Runtime&, Self&, const Ptr<GpuHandle<direct::QuerySet>>&) {});
}

} // namespace molt::rgss
