#pragma once

#include "core/hash.h"
#include "gpu/buffer.h"
#include "gpu/program.h"
#include "gpu/texture.h"

namespace molt::gpu {

/// What is in one of a program's slots: a part of a buffer, a texture, or else a sampler.
struct Bound {
    const Buffer* buffer = nullptr;
    std::uint32_t offset = 0, size = 0;
    Texture* texture = nullptr;
    int mip = Texture::all_mips;
    SamplerState sampler;
};

/// Keeps the bind groups that are used from frame to frame.
class BindGroups {
public:
    explicit BindGroups(Device& device) : device_(device) {}

    /// `slots` are all of those in `group`, and `bound` what is in each.
    [[nodiscard]] WGPUBindGroupImpl* get(const Program::Pipeline& pipeline, std::uint32_t group,
                                         std::span<const Parameters::Slot> slots,
                                         std::span<const Bound> bound);

    /// Frees those that have gone unused for a few frames, and with them the resources that only they hold.
    void end_frame();

private:
    struct Entry {
        Owned<WGPUBindGroupImpl> group;
        int idle_frames = 0;
    };

    Device& device_;
    StringMap<Entry> entries_;
    std::vector<std::uint64_t> key_;
};

} // namespace molt::gpu
