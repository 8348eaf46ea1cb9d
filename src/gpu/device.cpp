#include "gpu/device.h"

#include "core/error.h"
#include "gpu/driver.h"
#include "gpu/hang_guard.h"
#include "gpu/wgpu_enums.h"

#include <ranges>
#include <utility>

namespace molt::gpu {
namespace {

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
        sampler = make_sampler(*this, descriptor);
    }
    return sampler.get();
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
