#include "gpu/owned.h"

#include "gpu/driver.h"

namespace molt::gpu {

// clang-format off
void Release::operator()(WGPUAdapter object) const { wgpuAdapterRelease(object); }
void Release::operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
void Release::operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
void Release::operator()(WGPUBuffer object) const { retire(object); wgpuBufferRelease(object); }
void Release::operator()(WGPUCommandBuffer object) const { wgpuCommandBufferRelease(object); }
void Release::operator()(WGPUCommandEncoder object) const { wgpuCommandEncoderRelease(object); }
void Release::operator()(WGPUComputePassEncoder object) const { wgpuComputePassEncoderRelease(object); }
void Release::operator()(WGPUComputePipeline object) const { wgpuComputePipelineRelease(object); }
void Release::operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
void Release::operator()(WGPUInstance object) const { wgpuInstanceRelease(object); }
void Release::operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
void Release::operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
void Release::operator()(WGPURenderPassEncoder object) const { wgpuRenderPassEncoderRelease(object); }
void Release::operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
void Release::operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
void Release::operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
void Release::operator()(WGPUSurface object) const { wgpuSurfaceRelease(object); }
void Release::operator()(WGPUTexture object) const { retire(object); wgpuTextureRelease(object); }
void Release::operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }
// clang-format on

} // namespace molt::gpu
