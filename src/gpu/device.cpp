#include "gpu/device.h"

#include "core/error.h"
#include "core/stopwatch.h"
#include "gpu/webgpu_api.h"

#include <utility>

namespace molt::gpu {
namespace {

void keep_first(void* slot, WGPUStringView message) {
    auto& error = *static_cast<std::string*>(slot);
    if (error.empty()) error = from_wgpu(message);
}

WGPUSampler make_sampler(WGPUDevice device, WGPUFilterMode mode) {
    const WGPUSamplerDescriptor descriptor{.addressModeU = WGPUAddressMode_ClampToEdge,
                                           .addressModeV = WGPUAddressMode_ClampToEdge,
                                           .addressModeW = WGPUAddressMode_ClampToEdge,
                                           .magFilter = mode,
                                           .minFilter = mode,
                                           .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                           .lodMaxClamp = 32,
                                           .maxAnisotropy = 1};
    return wgpuDeviceCreateSampler(device, &descriptor);
}

} // namespace

Device::Device(Adapter adapter) : adapter_(std::move(adapter)) {
    open();
    queue_.reset(wgpuDeviceGetQueue(handle()));

    const std::array<WGPUBindGroupLayoutEntry, 2> entries{{
        {.binding = 0,
         .visibility = WGPUShaderStage_Fragment,
         .texture = {.sampleType = WGPUTextureSampleType_Float,
                     .viewDimension = WGPUTextureViewDimension_2D}},
        {.binding = 1,
         .visibility = WGPUShaderStage_Fragment,
         .sampler = {.type = WGPUSamplerBindingType_Filtering}},
    }};
    const WGPUBindGroupLayoutDescriptor layout{.entryCount = entries.size(), .entries = entries.data()};
    texture_layout_.reset(wgpuDeviceCreateBindGroupLayout(handle(), &layout));
    samplers_[static_cast<std::size_t>(Filter::Linear)].reset(make_sampler(handle(), WGPUFilterMode_Linear));
    samplers_[static_cast<std::size_t>(Filter::Nearest)].reset(
        make_sampler(handle(), WGPUFilterMode_Nearest));
    check();
}

Device::~Device() {
    wait_until_idle();
}

void Device::open() {
    // Older GL drivers fall short of WebGPU's default limits, so ask for what this one has.
    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter_.handle.get(), &limits);
    max_texture_side_ = static_cast<int>(limits.maxTextureDimension2D);
    // Without these two callbacks, an error aborts the process.
    const auto report = [](const WGPUDevice*, auto /*kind*/, WGPUStringView message, void* slot, void*) {
        keep_first(slot, message);
    };
    const WGPUDeviceDescriptor descriptor{
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = report,
                                   .userdata1 = &error_},
        .uncapturedErrorCallbackInfo = {.callback = report, .userdata1 = &error_}};

    const auto take = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* self,
                         void* slot) {
        static_cast<Device*>(self)->device_.reset(device);
        if (!device) keep_first(slot, message);
    };
    wgpuAdapterRequestDevice(adapter_.handle.get(), &descriptor,
                             {.mode = WGPUCallbackMode_AllowSpontaneous,
                              .callback = take,
                              .userdata1 = this,
                              .userdata2 = &error_});
    if (!device_) fail("can't open the graphics adapter \"{}\": {}", adapter_.info.name, error_);
}

void Device::check() {
    if (!error_.empty()) fail("the GPU reports: {}", std::exchange(error_, {}));
}

void Device::submit(WGPUCommandBuffer commands) {
    check(); // submitting an invalid command buffer aborts
    const std::uint64_t earlier =
        std::exchange(last_submission_, wgpuQueueSubmitForIndex(queue(), 1, &commands));
    if (earlier != 0) wait_for(&earlier);
}

void Device::wait_until_idle() {
    wait_for(nullptr);
}

void Device::wait_for(const std::uint64_t* submission) {
    const Stopwatch stopwatch;
    wgpuDevicePoll(handle(), 1, submission);
    seconds_waited_ += stopwatch.seconds();
}

} // namespace molt::gpu
