#include "draw/passes/player.h"

#include "gpu/download.h"

namespace molt {

PassPlayer::PassPlayer(gpu::Device& device)
    : device_(device), stream_(device, gpu::Buffer::Use::Any), bind_groups_(device) {}

void PassPlayer::begin(PassList& list) {
    list_ = &list;
    played_ = 0;
    draw_calls_ = 0;
    stream_.reserve(list.stream().size());
    stream_.write(0, list.stream());
}

bool PassPlayer::play(gpu::Commands& commands, std::size_t steps) {
    const bool any = played_ < steps;
    for (; played_ < steps; ++played_)
        std::visit([&](const auto& step) { record(commands, step); }, list_->steps[played_]);
    return any;
}

int PassPlayer::end() {
    for (const PassList::Step& step : list_->steps)
        if (const auto* read = std::get_if<PassList::Read>(&step)) read->download->submitted();
    bind_groups_.end_frame();
    return draw_calls_;
}

const gpu::Buffer& PassPlayer::buffer_of(const BufferRange& range) {
    return range.store ? range.store->buffer(device_) : stream_.buffer();
}

void PassPlayer::record(gpu::Commands& commands, const PassList::Render& step) {
    const auto view = [&](Sheet& sheet) {
        const gpu::TextureShape& shape = sheet.shape();
        return sheet.texture(device_).attachment(shape.layers > 1 ? step.layer : 0,
                                                 shape.mips > 1 ? step.mip : 0);
    };
    std::array<gpu::Attachments::Target, gpu::max_color_targets> colors;
    std::size_t count = 0;
    for (const auto& [sheet, clear, samples] : step.colors)
        if (sheet)
            colors[count++] = {view(samples ? *samples : *sheet), samples ? view(*sheet) : nullptr, clear};
    commands.begin_pass({{colors.data(), count},
                         step.depth ? view(*step.depth) : nullptr,
                         step.depth && step.depth->shape().format == gpu::Format::DepthStencil,
                         step.clear_depth,
                         step.clear_stencil});

    const PassList::Call* before = nullptr;
    for (const PassList::Call& call : std::span(list_->calls).subspan(step.calls.first, step.calls.count)) {
        prepare(commands, call, before);
        if (!before || call.scissor != before->scissor) commands.set_scissor(call.scissor);
        if (!before || call.viewport != before->viewport) commands.set_viewport(call.viewport.rect());
        if (call.stencil_reference != (before ? before->stencil_reference : 0))
            commands.set_stencil_reference(call.stencil_reference);
        const auto [first, vertices, instances] = call.counts;
        if (list_->setups[call.setup].indexed)
            commands.draw_indexed(first, vertices, instances);
        else
            commands.draw(first, vertices, 0, instances);
        before = &call;
    }
    draw_calls_ += static_cast<int>(step.calls.count);
}

void PassPlayer::record(gpu::Commands& commands, const PassList::Compute& step) {
    commands.begin_compute();
    const PassList::Call* before = nullptr;
    for (const PassList::Call& call : std::span(list_->calls).subspan(step.calls.first, step.calls.count)) {
        prepare(commands, call, before);
        commands.dispatch(call.counts);
        before = &call;
    }
}

void PassPlayer::record(gpu::Commands& commands, const PassList::Write& step) {
    commands.copy(stream_.buffer(), step.stream_offset, buffer_of(step.to), step.to.offset, step.to.size);
}

void PassPlayer::record(gpu::Commands& commands, const PassList::Read& step) {
    if (step.sheet)
        step.download->start(commands, step.sheet->texture(device_));
    else
        step.download->start(commands, step.store->buffer(device_), step.store->size());
}

void PassPlayer::prepare(gpu::Commands& commands, const PassList::Call& call, const PassList::Call* before) {
    const bool fresh = !before || before->setup != call.setup;
    if (fresh) set_up(commands, list_->setups[call.setup], before ? &list_->setups[before->setup] : nullptr);
    std::span offsets = std::span(list_->offsets).subspan(call.first_offset);
    for (std::uint32_t i = 0; i < groups_.size(); ++i) {
        if (fresh || groups_[i].offsets > 0)
            commands.set_group(i, groups_[i].handle, offsets.first(groups_[i].offsets));
        offsets = offsets.subspan(groups_[i].offsets);
    }
}

void PassPlayer::set_up(gpu::Commands& commands, const PassList::Setup& setup,
                        const PassList::Setup* before) {
    const gpu::Program::Pipeline& pipeline = setup.program->pipeline(device_, *setup.variant);
    if (pipeline.compute)
        commands.set_pipeline(pipeline.compute.get());
    else if (!before || before->variant != setup.variant)
        commands.set_pipeline(pipeline.render.get());

    const PassList::Resource* resource = list_->resources.data() + setup.first_resource;
    std::span slots = setup.program->parameters().slots();
    groups_.clear();
    for (std::uint32_t group = 0; group < pipeline.layouts.size(); ++group) {
        std::uint32_t dynamic = 0;
        bound_.clear();
        for (; bound_.size() < slots.size() && slots[bound_.size()].binding->group == group; ++resource) {
            if (slots[bound_.size()].dynamic) ++dynamic;
            const auto& [sheet, range, sampler, mip] = *resource;
            bound_.push_back({range.size > 0 ? &buffer_of(range) : nullptr, range.offset, range.size,
                              sheet ? &sheet->texture(device_) : nullptr, mip, sampler});
        }
        groups_.push_back({bind_groups_.get(pipeline, group, slots.first(bound_.size()), bound_), dynamic});
        slots = slots.subspan(bound_.size());
    }

    const gpu::PipelineKey& key = setup.variant->key;
    for (std::uint32_t i = 0; i < key.vertices.buffer_count; ++i, ++resource)
        commands.set_vertices(i, buffer_of(resource->range), resource->range.offset, resource->range.size);
    if (setup.indexed)
        commands.set_indices(buffer_of(resource->range), resource->range.offset, resource->range.size,
                             key.wide_indices);
}

} // namespace molt
