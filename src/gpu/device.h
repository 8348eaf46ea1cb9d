#pragma once

#include "gpu/adapter.h"

#include <array>
#include <cstdint>

namespace molt::gpu {

enum class Filter { Linear, Nearest };

/// An open GPU and its queue. It must outlive every object made from it.
class Device {
public:
    explicit Device(Adapter adapter);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const Adapter& adapter() const { return adapter_; }

    [[nodiscard]] int max_texture_side() const { return max_texture_side_; }

    /// Throws the first error that WebGPU reported since the last check.
    void check();

    /// Queues the commands, then waits for the earlier ones, so that the CPU stays at most one frame ahead.
    void submit(WGPUCommandBufferImpl* commands);
    void wait_until_idle();

    /// Seconds spent so far in waiting for the GPU.
    [[nodiscard]] double seconds_waited() const { return seconds_waited_; }

    [[nodiscard]] WGPUDeviceImpl* handle() const { return device_.get(); }
    [[nodiscard]] WGPUQueueImpl* queue() const { return queue_.get(); }
    /// The layout of a sampled texture: the texture at binding 0, its sampler at 1.
    [[nodiscard]] WGPUBindGroupLayoutImpl* texture_layout() const { return texture_layout_.get(); }
    [[nodiscard]] WGPUSamplerImpl* sampler(Filter filter) const {
        return samplers_[static_cast<std::size_t>(filter)].get();
    }

private:
    void open();
    void wait_for(const std::uint64_t* submission);

    std::string error_;
    Adapter adapter_;
    Owned<WGPUDeviceImpl> device_;
    Owned<WGPUQueueImpl> queue_;
    Owned<WGPUBindGroupLayoutImpl> texture_layout_;
    std::array<Owned<WGPUSamplerImpl>, 2> samplers_;
    int max_texture_side_ = 0;
    std::uint64_t last_submission_ = 0;
    double seconds_waited_ = 0;
};

} // namespace molt::gpu
