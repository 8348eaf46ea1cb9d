// wgpu-native.

#include "gpu/driver.h"

#include "core/error.h"
#include "core/memory.h"
#include "gpu/hang_guard.h"
#include "gpu/late.h"

namespace molt::gpu {
namespace {

void keep_first(void* slot, WGPUStringView message) {
    auto& error = *static_cast<std::string*>(slot);
    if (error.empty()) error = from_wgpu(message);
}

} // namespace

Device::~Device() {
    wait_until_idle();
}

void Device::open() {
    // Older GL drivers fall short of WebGPU's default limits, so ask for what this one has.
    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter_.handle.get(), &limits);
    std::vector features{WGPUFeatureName_Float32Filterable, WGPUFeatureName_ShaderF16};
    const auto lacks = [&](WGPUFeatureName feature) {
        return !wgpuAdapterHasFeature(adapter_.handle.get(), feature);
    };
    std::erase_if(features, lacks);
    limits_ = {static_cast<int>(limits.maxTextureDimension2D), limits.maxBindGroups,
               limits.maxComputeWorkgroupsPerDimension, !lacks(WGPUFeatureName_Float32Filterable)};
    // Without these two callbacks, an error aborts the process.
    const auto report = [](const WGPUDevice*, auto /*kind*/, WGPUStringView message, void* slot, void*) {
        keep_first(slot, message);
    };
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = features.size(),
        .requiredFeatures = features.data(),
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = report,
                                   .userdata1 = &loss_},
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

ObjectCounts Device::count_objects() const {
    WGPUGlobalReport report{};
    wgpuGenerateReport(adapter_.instance.get(), &report);
    const auto count = [](const WGPURegistryReport& kind) { return static_cast<int>(kind.numKeptFromUser); };
    const WGPUHubReport& hub = report.hub;
    return {count(hub.renderPipelines) + count(hub.computePipelines), count(hub.shaderModules),
            count(hub.bindGroups), count(hub.buffers), count(hub.textures)};
}

void Device::submit(WGPUCommandBuffer commands) {
    check(); // submitting an invalid command buffer aborts
    settle_memory();
    const std::uint64_t earlier = last_submission_;
    {
        const Busy busy(*this);
        last_submission_ = wgpuQueueSubmitForIndex(queue(), 1, &commands);
    }
    // With two frames in flight, llvmpipe sometimes draws one with the other's uniforms.
    if (adapter_.info.software && adapter_.info.backend == Backend::Gl)
        wait_for(&last_submission_);
    else if (earlier != 0)
        wait_for(&earlier);
}

void Device::wait_until_idle() {
    wait_for(nullptr);
}

void Device::poll() {
    if (!loss_.empty()) return; // polling a lost device aborts
    const Busy busy(*this);
    wgpuDevicePoll(handle(), 0, nullptr);
}

void Device::wait_for(const std::uint64_t* submission) {
    if (!loss_.empty()) return;
    const Busy busy(*this, true);
    wgpuDevicePoll(handle(), 1, submission);
}

void Device::guard_against_hangs(double seconds, const std::function<void()>& give_up) {
    if (!guard_) guard_ = std::make_unique<HangGuard>(give_up);
    guard_->set_limit(seconds);
}

std::string_view backend_name(const Device& device) {
    return backend_names[static_cast<std::size_t>(device.adapter().info.backend)];
}

Owned<WGPUShaderModuleImpl> make_module(Device& device, const ModuleCode& code) {
    const WGPUShaderSourceWGSL wgsl{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(code.wgsl)};
    const WGPUShaderSourceSPIRV spirv{{nullptr, WGPUSType_ShaderSourceSPIRV},
                                      static_cast<std::uint32_t>(code.spirv.size()),
                                      code.spirv.data()};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain =
                                                    code.spirv.empty() ? &wgsl.chain : &spirv.chain};
    return Owned<WGPUShaderModuleImpl>(wgpuDeviceCreateShaderModule(device.handle(), &descriptor));
}

Owned<WGPUSamplerImpl> make_sampler(Device& device, const WGPUSamplerDescriptor& descriptor) {
    return Owned<WGPUSamplerImpl>(wgpuDeviceCreateSampler(device.handle(), &descriptor));
}

std::string take_verdict(Device& device) {
    return device.take_error();
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): WebGPU always calls back, which frees it.
void map_for_reading(WGPUBuffer buffer, std::size_t size, std::function<void(bool)> done) {
    using Done = decltype(done);
    const auto call = [](WGPUMapAsyncStatus status, WGPUStringView, void* kept, void*) {
        const std::unique_ptr<Done> owned(static_cast<Done*>(kept));
        (*owned)(status == WGPUMapAsyncStatus_Success);
    };
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       {.mode = WGPUCallbackMode_AllowSpontaneous,
                        .callback = call,
                        .userdata1 = new Done(std::move(done))});
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

// wgpu counts references, so releasing is enough.
void retire(WGPUBuffer) {}
void retire(WGPUTexture) {}

bool answers_late() {
    return false;
}

LateNews take_late_news() {
    return {};
}

bool download_overdue() {
    return false;
}

} // namespace molt::gpu
