#pragma once

#include <memory>

// Declared here so that the headers of this folder can hold WebGPU objects without webgpu.h.
struct WGPUAdapterImpl;
struct WGPUBindGroupImpl;
struct WGPUBindGroupLayoutImpl;
struct WGPUBufferImpl;
struct WGPUCommandBufferImpl;
struct WGPUCommandEncoderImpl;
struct WGPUComputePassEncoderImpl;
struct WGPUComputePipelineImpl;
struct WGPUDeviceImpl;
struct WGPUInstanceImpl;
struct WGPUPipelineLayoutImpl;
struct WGPUQueueImpl;
struct WGPURenderPassEncoderImpl;
struct WGPURenderPipelineImpl;
struct WGPUSamplerImpl;
struct WGPUShaderModuleImpl;
struct WGPUSurfaceImpl;
struct WGPUTextureImpl;
struct WGPUTextureViewImpl;

namespace molt::gpu {

/// Only ever releases: destroying a texture that a pending command uses would abort the process.
struct Release {
    void operator()(WGPUAdapterImpl* object) const;
    void operator()(WGPUBindGroupImpl* object) const;
    void operator()(WGPUBindGroupLayoutImpl* object) const;
    void operator()(WGPUBufferImpl* object) const;
    void operator()(WGPUCommandBufferImpl* object) const;
    void operator()(WGPUCommandEncoderImpl* object) const;
    void operator()(WGPUComputePassEncoderImpl* object) const;
    void operator()(WGPUComputePipelineImpl* object) const;
    void operator()(WGPUDeviceImpl* object) const;
    void operator()(WGPUInstanceImpl* object) const;
    void operator()(WGPUPipelineLayoutImpl* object) const;
    void operator()(WGPUQueueImpl* object) const;
    void operator()(WGPURenderPassEncoderImpl* object) const;
    void operator()(WGPURenderPipelineImpl* object) const;
    void operator()(WGPUSamplerImpl* object) const;
    void operator()(WGPUShaderModuleImpl* object) const;
    void operator()(WGPUSurfaceImpl* object) const;
    void operator()(WGPUTextureImpl* object) const;
    void operator()(WGPUTextureViewImpl* object) const;
};

template <class T>
using Owned = std::unique_ptr<T, Release>;

} // namespace molt::gpu
