#pragma once

// How a `Program` describes its layouts and pipelines to WebGPU. The caller checks the device for errors.

#include "gpu/device.h"
#include "gpu/parameters.h"
#include "gpu/pipeline_key.h"

namespace molt::gpu {

using GroupLayouts = std::vector<Owned<WGPUBindGroupLayoutImpl>>;

struct StageCode {
    WGPUShaderModuleImpl* module = nullptr;
    const EntryPoint* point = nullptr; ///< Null for a stage that there isn't.
    std::vector<std::pair<std::string, double>> constants;
};

/// One for each group up to the last that `slots` use.
[[nodiscard]] GroupLayouts make_layouts(Device& device, std::string_view shader,
                                        std::span<const Parameters::Slot> slots, std::uint64_t unfiltered);

[[nodiscard]] Owned<WGPURenderPipelineImpl> make_render_pipeline(Device& device, const GroupLayouts& layouts,
                                                                 const StageCode& vertex,
                                                                 const StageCode& fragment,
                                                                 const PipelineKey& key);
[[nodiscard]] Owned<WGPUComputePipelineImpl>
make_compute_pipeline(Device& device, const GroupLayouts& layouts, const StageCode& compute);

} // namespace molt::gpu
