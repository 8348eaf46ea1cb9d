#pragma once

// What wgpu-native and a browser each do in their own way: driver.cpp has one, and browser/driver.cpp the
// other. They also have the members of `Device` that open it and wait for it. Only this folder's sources
// include it.

#include "gpu/device.h"
#include "gpu/shaders/shader_code.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu {

/// For messages.
[[nodiscard]] std::string_view backend_name(const Device& device);

[[nodiscard]] Owned<WGPUShaderModuleImpl> make_module(Device& device, const ModuleCode& code);
[[nodiscard]] Owned<WGPUSamplerImpl> make_sampler(Device& device, const WGPUSamplerDescriptor& descriptor);

/// Why WebGPU has refused a module, layout or pipeline that was just made, on one line; or "". A browser is
/// waited for, so this is not for every frame. One that can't be waited for answers later: see late.h.
[[nodiscard]] std::string take_verdict(Device& device);

/// `done` is called once, perhaps after the buffer has gone, and hears whether it can be read.
void map_for_reading(WGPUBuffer buffer, std::size_t size, std::function<void(bool)> done);

// These come just before the last release, and have the memory freed as soon as no command needs it.
void retire(WGPUBuffer buffer);
void retire(WGPUTexture texture);

} // namespace molt::gpu
