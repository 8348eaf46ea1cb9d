#include "gpu/bind_groups.h"

#include "core/error.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu {

WGPUBindGroup BindGroups::get(const Program::Pipeline& pipeline, std::uint32_t group,
                              std::span<const Parameters::Slot> slots, std::span<const Bound> bound) {
    key_.assign({pipeline.id, group});
    for (const Bound& each : bound) {
        key_.push_back(each.buffer    ? each.buffer->id()
                       : each.texture ? each.texture->id()
                                      : each.sampler.key());
        key_.push_back(each.buffer ? std::uint64_t{each.offset} << 32 | each.size
                                   : static_cast<std::uint64_t>(each.mip));
    }
    const std::string_view key(reinterpret_cast<const char*>(key_.data()), key_.size() * sizeof key_[0]);
    if (const auto known = entries_.find(key); known != entries_.end()) {
        known->second.idle_frames = 0;
        return known->second.group.get();
    }

    // lavapipe maps a page for each, and crashes at the kernel's limit of 65,530 mappings.
    constexpr std::size_t most = 16384;
    if (entries_.size() >= most)
        std::erase_if(entries_, [](const auto& entry) { return entry.second.idle_frames > 0; });
    if (entries_.size() >= most)
        fail("too much drawing: a frame binds at most {} different sets of resources", most);

    std::vector<WGPUBindGroupEntry> entries;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        WGPUBindGroupEntry& entry =
            entries.emplace_back(WGPUBindGroupEntry{.binding = slots[i].binding->index});
        if (bound[i].buffer) {
            entry.buffer = bound[i].buffer->handle();
            entry.offset = bound[i].offset;
            entry.size = bound[i].size;
        } else if (bound[i].texture) {
            entry.textureView = bound[i].texture->view(bound[i].mip);
        } else {
            entry.sampler = device_.sampler(bound[i].sampler, slots[i].binding->comparison);
        }
    }
    const WGPUBindGroupDescriptor descriptor{
        .layout = pipeline.layouts[group].get(), .entryCount = entries.size(), .entries = entries.data()};
    Owned<WGPUBindGroupImpl> made(wgpuDeviceCreateBindGroup(device_.handle(), &descriptor));
    device_.check();
    return entries_.emplace(key, Entry{std::move(made)}).first->second.group.get();
}

void BindGroups::end_frame() {
    constexpr int frames_kept = 4;
    for (auto entry = entries_.begin(); entry != entries_.end();)
        entry = ++entry->second.idle_frames > frames_kept ? entries_.erase(entry) : std::next(entry);
}

} // namespace molt::gpu
