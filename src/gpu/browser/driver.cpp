// A browser's WebGPU. The page opens the device before the engine starts, tells of its loss, and keeps frames
// from piling up on it.

#include "gpu/driver.h"

#include "core/page_text.h"
#include "gpu/browser/page.h"
#include "gpu/hang_guard.h"
#include "gpu/late.h"
#include "gpu/shaders/wgsl/portable.h"

#include <emscripten/html5_webgpu.h>

namespace molt::gpu {

Adapter choose_adapter(Backend, const NativeWindow*) {
    return {.info = {.name = "WebGPU"}};
}

Device::~Device() = default;

void Device::open() {
    device_.reset(emscripten_webgpu_get_device());
    WGPUSupportedLimits supported{};
    wgpuDeviceGetLimits(handle(), &supported);
    const WGPULimits& limits = supported.limits;
    limits_ = {static_cast<int>(limits.maxTextureDimension2D), limits.maxBindGroups,
               limits.maxComputeWorkgroupsPerDimension,
               wgpuDeviceHasFeature(handle(), WGPUFeatureName_Float32Filterable) != 0};
}

ObjectCounts Device::count_objects() const {
    return {page_count_objects(0), page_count_objects(1), page_count_objects(2), page_count_objects(3),
            page_count_objects(4)};
}

void Device::submit(WGPUCommandBuffer commands) {
    const Busy busy(*this);
    wgpuQueueSubmit(queue(), 1, &commands);
}

// Only a download could show that the GPU is still at work.
void Device::wait_until_idle() {
    if (!download_overdue()) return;
    const Busy busy(*this, true);
    page_wait_for_downloads();
}

void Device::poll() {}

// The browser has a watchdog of its own, which loses the device.
void Device::guard_against_hangs(double, const std::function<void()>&) {}

std::string_view backend_name(const Device&) {
    return "webgpu";
}

Owned<WGPUShaderModuleImpl> make_module(Device& device, const ModuleCode& code) {
    const std::string text = wgsl::portable(code.wgsl);
    const WGPUShaderModuleWGSLDescriptor source{{nullptr, WGPUSType_ShaderModuleWGSLDescriptor},
                                                to_wgpu(text)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    return Owned<WGPUShaderModuleImpl>(wgpuDeviceCreateShaderModule(device.handle(), &descriptor));
}

Owned<WGPUSamplerImpl> make_sampler(Device& device, const WGPUSamplerDescriptor& descriptor) {
    page_set_anisotropy(descriptor.maxAnisotropy);
    return Owned<WGPUSamplerImpl>(wgpuDeviceCreateSampler(device.handle(), &descriptor));
}

std::string take_verdict(Device& device) {
    const Device::Busy busy(device, true);
    return take_page_text(page_take_verdict());
}

void map_for_reading(WGPUBuffer buffer, std::size_t size, std::function<void(bool)> done) {
    using Done = decltype(done);
    const auto call = [](WGPUBufferMapAsyncStatus status, void* kept) {
        const std::unique_ptr<Done> owned(static_cast<Done*>(kept));
        (*owned)(status == WGPUBufferMapAsyncStatus_Success);
        page_count_downloads(-1);
    };
    page_count_downloads(1);
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size, call, new Done(std::move(done)));
}

// Releasing would leave them to JavaScript's collector, which doesn't know how large they are.
void retire(WGPUBuffer buffer) {
    page_retire_buffer(buffer);
}

void retire(WGPUTexture texture) {
    page_retire_texture(texture);
}

bool answers_late() {
    return true;
}

LateNews take_late_news() {
    return {page_take_late_refusal(), take_page_text(page_take_late_error())};
}

bool download_overdue() {
    return page_count_downloads(0) > 0;
}

} // namespace molt::gpu
