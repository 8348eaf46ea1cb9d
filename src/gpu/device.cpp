#include "gpu/device.h"

#include "core/error.h"
#include "gpu/hang_guard.h"
#include "gpu/wgpu_enums.h"

#include <ranges>
#include <utility>

namespace molt::gpu {
namespace {

void keep_first(void* slot, WGPUStringView message) {
    auto& error = *static_cast<std::string*>(slot);
    if (error.empty()) error = from_wgpu(message);
}

WGPUAddressMode to_wgpu(Wrap wrap) {
    return pick(wrap, {WGPUAddressMode_ClampToEdge, WGPUAddressMode_Repeat, WGPUAddressMode_MirrorRepeat});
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
    check();
}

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

void Device::check_alive() const {
    if (!loss_.empty())
        fail("the driver of \"{}\" has failed, perhaps on a shader that it can't compile or that ran too "
             "long; Molt has to stop",
             adapter_.info.name);
}

void Device::check() {
    check_alive();
    if (!error_.empty()) fail("the GPU reports: {}", std::exchange(error_, {}));
}

std::string Device::take_error() {
    check_alive();
    std::string line;
    for (const auto part : std::views::split(std::exchange(error_, {}), '\n')) {
        std::string_view text(part.begin(), part.end());
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        if (!text.empty() && text != "Validation Error" && text != "Caused by:" &&
            !text.starts_with("In wgpu"))
            line.append(line.empty() ? "" : ": ").append(text);
    }
    return line;
}

ObjectCounts Device::count_objects() const {
    WGPUGlobalReport report{};
    wgpuGenerateReport(adapter_.instance.get(), &report);
    const auto count = [](const WGPURegistryReport& kind) { return static_cast<int>(kind.numKeptFromUser); };
    const WGPUHubReport& hub = report.hub;
    return {count(hub.renderPipelines) + count(hub.computePipelines), count(hub.shaderModules),
            count(hub.bindGroups), count(hub.buffers), count(hub.textures)};
}

WGPUSampler Device::sampler(const SamplerState& state, bool comparison) {
    Owned<WGPUSamplerImpl>& sampler = samplers_[state.key() << 1 | (comparison ? 1 : 0)];
    if (!sampler) {
        const bool linear = state.filter == Filter::Linear;
        const WGPUFilterMode filter = linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
        const WGPUSamplerDescriptor descriptor{
            .addressModeU = to_wgpu(state.wrap_x),
            .addressModeV = to_wgpu(state.wrap_y),
            .addressModeW = to_wgpu(state.wrap_x),
            .magFilter = filter,
            .minFilter = filter,
            .mipmapFilter = linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
            .lodMaxClamp = 32,
            .compare = comparison ? to_wgpu(state.compare) : WGPUCompareFunction_Undefined,
            .maxAnisotropy = static_cast<std::uint16_t>(linear ? state.anisotropy : 1)};
        sampler.reset(wgpuDeviceCreateSampler(handle(), &descriptor));
    }
    return sampler.get();
}

void Device::submit(WGPUCommandBuffer commands) {
    check(); // submitting an invalid command buffer aborts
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

Device::Busy::Busy(Device& device, bool waiting)
    : guard_(device.guard_.get()), total_(waiting ? device.seconds_waited_ : device.seconds_in_driver_) {
    if (guard_) guard_->toggle();
}

Device::Busy::~Busy() {
    total_ += stopwatch_.seconds();
    if (guard_) guard_->toggle();
}

} // namespace molt::gpu
