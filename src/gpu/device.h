#pragma once

#include "core/stopwatch.h"
#include "gpu/adapter.h"
#include "gpu/render_state.h"

#include <cstdint>
#include <functional>
#include <unordered_map>

namespace molt::gpu {

class HangGuard;

struct Limits {
    int texture_side = 0;
    std::uint32_t bind_groups = 0, workgroups = 0; ///< The second is along each axis.
    bool filters_float32 = false;
};

/// How many objects WebGPU itself says that it holds.
struct ObjectCounts {
    int pipelines = 0, shader_modules = 0, bind_groups = 0, buffers = 0, textures = 0;
};

/// An open GPU and its queue. It must outlive every object made from it, but for those in an `OnDevice`.
class Device {
public:
    explicit Device(Adapter adapter);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const Adapter& adapter() const { return adapter_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] ObjectCounts count_objects() const;

    /// Throws the first error that WebGPU reported since the last check.
    void check();
    /// The same error on one line and without its preamble, or "".
    [[nodiscard]] std::string take_error();

    /// Throws if the driver has given up on the device. Nothing on it can be used or got back after that.
    void check_alive() const;

    /// Queues the commands, then waits for the earlier ones, so that the CPU stays at most one frame ahead.
    void submit(WGPUCommandBufferImpl* commands);
    void wait_until_idle();
    /// Finishes the downloads that have arrived, without waiting.
    void poll();
    /// From here on, a call into the driver that takes longer than `seconds` runs `give_up`: see `HangGuard`.
    void guard_against_hangs(double seconds, const std::function<void()>& give_up);

    /// Lives through a call into WebGPU that does real work, and adds its time to one of the totals below.
    class Busy {
    public:
        explicit Busy(Device& device, bool waiting = false);
        ~Busy();
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;

    private:
        HangGuard* guard_;
        double& total_;
        Stopwatch stopwatch_;
    };
    /// So far, in waiting for the GPU, and in WebGPU's own work of checking, uploading and submitting.
    [[nodiscard]] double seconds_waited() const { return seconds_waited_; }
    [[nodiscard]] double seconds_in_driver() const { return seconds_in_driver_; }

    [[nodiscard]] WGPUDeviceImpl* handle() const { return device_.get(); }
    [[nodiscard]] WGPUQueueImpl* queue() const { return queue_.get(); }
    /// The layout of a sampled texture: the texture at binding 0, its sampler at 1.
    [[nodiscard]] WGPUBindGroupLayoutImpl* texture_layout() const { return texture_layout_.get(); }
    [[nodiscard]] WGPUSamplerImpl* sampler(const SamplerState& state, bool comparison = false);

    /// A number that it has not given before. Unlike an address, it can name an object that may since have
    /// gone.
    [[nodiscard]] std::uint64_t new_id() { return ++last_id_; }

private:
    template <class T>
    friend class OnDevice;

    void open();
    void wait_for(const std::uint64_t* submission);

    std::string error_, loss_;
    Adapter adapter_;
    Owned<WGPUDeviceImpl> device_;
    Owned<WGPUQueueImpl> queue_;
    Owned<WGPUBindGroupLayoutImpl> texture_layout_;
    std::unordered_map<std::uint64_t, Owned<WGPUSamplerImpl>> samplers_;
    std::unordered_map<const void*, std::shared_ptr<void>> kept_;
    std::unique_ptr<HangGuard> guard_;
    Limits limits_;
    std::uint64_t last_submission_ = 0, last_id_ = 0;
    double seconds_waited_ = 0, seconds_in_driver_ = 0;
};

/// Opens a device at first need. Before a game has its window that is a stand-in, good for checking shaders
/// and pipelines, so what is made on it then must be in an `OnDevice`.
class DeviceSource {
public:
    virtual ~DeviceSource() = default;
    [[nodiscard]] virtual Device& device() = 0;
};

/// Holds WebGPU objects for an owner that may outlive their device. They go with whichever goes first.
template <class T>
class OnDevice {
public:
    OnDevice() = default;
    ~OnDevice() { reset(); }
    OnDevice(const OnDevice&) = delete;
    OnDevice& operator=(const OnDevice&) = delete;

    /// What it holds on `device`, which `make` provides if there is nothing.
    T& get(Device& device, const auto& make) {
        if (device_ == &device && !alive_.expired()) return *object_;
        auto made = std::make_shared<T>(make());
        reset();
        device_ = &device;
        object_ = made.get();
        alive_ = made;
        device.kept_.emplace(object_, std::move(made));
        return *object_;
    }

private:
    void reset() {
        if (!alive_.expired()) device_->kept_.erase(object_);
    }

    Device* device_ = nullptr;
    T* object_ = nullptr;
    std::weak_ptr<T> alive_;
};

} // namespace molt::gpu
