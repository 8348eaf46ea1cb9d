#pragma once

#include "rgss/api/gpu_classes.h"

namespace molt::rgss {

/// What an encoder and both kinds of pass have.
template <class T>
void open_gpu_recorder(auto& api) {
    api.template methods_of<GpuHandle<T>>();
    api.acts("insert_debug_marker(marker_label)", "Has no effect.",
             [](Runtime&, GpuHandle<T>& self, const std::string&) { self.it->start_command(); });
    api.acts("push_debug_group(group_label)", "Has no effect, but must be popped.",
             [](Runtime&, GpuHandle<T>& self, const std::string&) { self.it->push_debug_group(); });
    api.acts("pop_debug_group()", "Closes the latest group.",
             [](Runtime&, GpuHandle<T>& self) { self.it->pop_debug_group(); });
}

template <class Pass, class Pipeline>
void open_gpu_pass(auto& api) {
    open_gpu_recorder<Pass>(api);
    api.acts("set_pipeline(pipeline)", "For what follows.",
             [](Runtime&, GpuHandle<Pass>& self, const GpuHandle<Pipeline>& pipeline) {
                 self.it->set_pipeline(*pipeline.it);
             });
    api.acts("set_bind_group(index, group)", "What the shader's `@group(index)` reads.",
             [](Runtime&, GpuHandle<Pass>& self, std::uint32_t index,
                const GpuHandle<direct::BindGroup>& group) { self.it->set_bind_group(index, group.it); });
    api.acts("end()", "Lets its encoder go on.", [](Runtime&, GpuHandle<Pass>& self) { self.it->end(); });
}

void declare_gpu_encoder(auto& api) {
    using Count = std::uint32_t;
    using Offset = std::uint64_t;
    using Self = GpuHandle<direct::Encoder>;
    using Buffer = GpuHandle<direct::Buffer>;
    using Texture = GpuHandle<direct::Texture>;
    using ComputeDescriptor = GpuDescriptor<direct::ComputePassDescriptor>;
    open_gpu_recorder<direct::Encoder>(api);
    api.acts("begin_render_pass(descriptor) -> pass",
             "The encoder takes nothing else until the pass's `end`.",
             [](Runtime&, Self& self, const GpuDescriptor<direct::RenderPassDescriptor>& descriptor) {
                 return handle_for(std::make_shared<direct::RenderPass>(self.it, descriptor.it));
             });
    api.acts(
        "begin_compute_pass(descriptor = nil) -> pass", "The same for dispatches.",
        [](Runtime&, Self& self, const std::optional<Ptr<ComputeDescriptor>>& descriptor) {
            return handle_for(std::make_shared<direct::ComputePass>(
                self.it, descriptor && *descriptor ? (*descriptor)->it : direct::ComputePassDescriptor()));
        });
    api.acts("copy_buffer_to_buffer(source, source_offset, destination, destination_offset, size)",
             "The offsets and the size are multiples of 4.",
             [](Runtime&, Self& self, const Buffer& from, Offset from_offset, const Buffer& to,
                Offset to_offset,
                Offset size) { self.it->copy(from.it, from_offset, to.it, to_offset, size); });
    api.acts(
        "copy_buffer_to_texture(source, bytes_per_row, rows_per_image, destination, destination_mip_level, "
        "destination_x, destination_y, width, height, depth_or_array_layers = 1)",
        "`bytes_per_row` is a multiple of 256.",
        [](Runtime&, Self& self, const Buffer& from, Count row, Count rows, const Texture& to, Count mip,
           Count x, Count y, Count width, Count height, std::optional<Count> layers) {
            self.it->copy(from.it, {row, rows}, to.it, {mip, x, y, width, height, layers.value_or(1)});
        });
    api.acts(
        "copy_texture_to_buffer(source, source_mip_level, source_x, source_y, destination, bytes_per_row, "
        "rows_per_image, width, height, depth_or_array_layers = 1)",
        "`bytes_per_row` is a multiple of 256.",
        [](Runtime&, Self& self, const Texture& from, Count mip, Count x, Count y, const Buffer& to,
           Count row, Count rows, Count width, Count height, std::optional<Count> layers) {
            self.it->copy(from.it, {mip, x, y, width, height, layers.value_or(1)}, to.it, {row, rows});
        });
    api.acts("copy_texture_to_texture(source, source_mip_level, source_x, source_y, destination, "
             "destination_mip_level, destination_x, destination_y, width, height, depth_or_array_layers = 1)",
             "The two are of one format.",
             [](Runtime&, Self& self, const Texture& from, Count from_mip, Count from_x, Count from_y,
                const Texture& to, Count mip, Count x, Count y, Count width, Count height,
                std::optional<Count> layers) {
                 self.it->copy(from.it, {from_mip, from_x, from_y, width, height, layers.value_or(1)}, to.it,
                               {mip, x, y, width, height, layers.value_or(1)});
             });
    api.acts("clear_buffer(buffer, offset, size)", "Fills a part with zeros.",
             [](Runtime&, Self& self, const Buffer& buffer, Offset offset, Offset size) {
                 self.it->clear(buffer.it, offset, size);
             });
    api.acts("resolve_query_set(query_set, first_query, query_count, destination, destination_offset)",
             "Writes 8 bytes of zeros for each query.",
             [](Runtime&, Self& self, const GpuHandle<direct::QuerySet>& queries, Count first, Count count,
                const Buffer& to,
                Offset offset) { self.it->resolve(*queries.it, first, count, to.it, offset); });
    api.acts("finish() -> commands", "For `GPU.queue.submit`. It raises if any of the commands is wrong.",
             [](Runtime&, Self& self) { return handle_for(self.it->finish()); });
}

void declare_gpu_passes(auto& api) {
    using Count = std::uint32_t;
    using Maybe = std::optional<Count>;
    using Offset = std::optional<std::uint64_t>;
    open_gpu_pass<direct::ComputePass, direct::ComputePipeline>(api);
    api.acts("dispatch_workgroups(x, y = 1, z = 1)", "Runs the shader.",
             [](Runtime&, GpuHandle<direct::ComputePass>& self, Count x, Maybe y, Maybe z) {
                 self.it->dispatch(x, y.value_or(1), z.value_or(1));
             });

    using Self = GpuHandle<direct::RenderPass>;
    using Buffer = GpuHandle<direct::Buffer>;
    open_gpu_pass<direct::RenderPass, direct::RenderPipeline>(api);
    api.acts("set_vertex_buffer(slot, buffer, offset = 0)", "From so many bytes on.",
             [](Runtime&, Self& self, Count slot, const Buffer& buffer, Offset offset) {
                 self.it->set_vertex_buffer(slot, buffer.it, offset.value_or(0));
             });
    api.acts("set_index_buffer(buffer, format, offset = 0)", "With a `GPU::INDEX_FORMAT_*`.",
             [](Runtime&, Self& self, const Buffer& buffer, Count format, Offset offset) {
                 self.it->set_index_buffer(buffer.it, format, offset.value_or(0));
             });
    api.acts("draw(vertex_count, instance_count = 1, first_vertex = 0, first_instance = 0)",
             "Draws vertices in order.",
             [](Runtime&, Self& self, Count count, Maybe instances, Maybe first, Maybe first_instance) {
                 self.it->draw({count, instances.value_or(1), first.value_or(0), first_instance.value_or(0)});
             });
    api.acts(
        "draw_indexed(index_count, instance_count = 1, first_index = 0, base_vertex = 0, first_instance = 0)",
        "Draws the vertices that the index buffer names.",
        [](Runtime&, Self& self, Count count, Maybe instances, Maybe first, std::optional<int> base,
           Maybe first_instance) {
            self.it->draw_indexed(
                {count, instances.value_or(1), first.value_or(0), first_instance.value_or(0)},
                base.value_or(0));
        });
    api.acts("draw_indirect(indirect_buffer, indirect_offset = 0)",
             "Takes the four numbers of `draw` from a buffer.",
             [](Runtime&, Self& self, const Buffer& buffer, Offset offset) {
                 self.it->draw_indirect(buffer.it, offset.value_or(0), false);
             });
    api.acts("draw_indexed_indirect(indirect_buffer, indirect_offset = 0)",
             "Takes the five numbers of `draw_indexed` from a buffer.",
             [](Runtime&, Self& self, const Buffer& buffer, Offset offset) {
                 self.it->draw_indirect(buffer.it, offset.value_or(0), true);
             });
    api.acts("set_viewport(x, y, width, height, min_depth = 0, max_depth = 1)",
             "What clip space covers, in pixels.",
             [](Runtime&, Self& self, double x, double y, double width, double height,
                std::optional<double> least, std::optional<double> most) {
                 self.it->set_viewport({x, y, width, height, least.value_or(0), most.value_or(1)});
             });
    api.acts("set_scissor_rect(x, y, width, height)", "Keeps drawing inside a part of the targets.",
             [](Runtime&, Self& self, Count x, Count y, Count width, Count height) {
                 self.it->set_scissor({0, x, y, width, height});
             });
    api.acts("set_stencil_reference(reference)", "What the stencil test compares with.",
             [](Runtime&, Self& self, Count reference) { self.it->set_stencil_reference(reference); });
    api.acts("set_blend_constant(r, g, b, a)", "For `GPU::BLEND_FACTOR_CONSTANT`.",
             [](Runtime&, Self& self, double r, double g, double b, double a) {
                 self.it->set_blend_constant({r, g, b, a});
             });
}

} // namespace molt::rgss
