#pragma once

// Molt's enums and small states as WebGPU has them. Only this folder's sources include it.

#include "gpu/formats.h"
#include "gpu/render_state.h"
#include "gpu/webgpu_api.h"

namespace molt::gpu {

/// The item of `table` that stands where `value` does in its enum.
template <class T, std::size_t count>
T pick(auto value, const T (&table)[count]) { // NOLINT(modernize-avoid-c-arrays): to take a braced list
    return table[static_cast<std::size_t>(value)];
}

[[nodiscard]] WGPUTextureFormat to_wgpu(Format format);

inline WGPUCompareFunction to_wgpu(Compare compare) {
    return pick(compare,
                {WGPUCompareFunction_Never, WGPUCompareFunction_Less, WGPUCompareFunction_Equal,
                 WGPUCompareFunction_LessEqual, WGPUCompareFunction_Greater, WGPUCompareFunction_NotEqual,
                 WGPUCompareFunction_GreaterEqual, WGPUCompareFunction_Always});
}

inline WGPUTextureViewDimension to_wgpu(Dimension dimension) {
    return pick(dimension, {WGPUTextureViewDimension_2D, WGPUTextureViewDimension_Cube,
                            WGPUTextureViewDimension_2DArray, WGPUTextureViewDimension_3D,
                            WGPUTextureViewDimension_1D, WGPUTextureViewDimension_CubeArray});
}

inline WGPUBlendFactor to_wgpu(BlendState::Factor factor) {
    return pick(factor,
                {WGPUBlendFactor_Zero, WGPUBlendFactor_One, WGPUBlendFactor_Src, WGPUBlendFactor_OneMinusSrc,
                 WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha, WGPUBlendFactor_Dst,
                 WGPUBlendFactor_OneMinusDst, WGPUBlendFactor_DstAlpha, WGPUBlendFactor_OneMinusDstAlpha});
}

inline WGPUBlendComponent to_wgpu(BlendState::Rule rule) {
    if (rule.operation >= BlendState::Operation::Min) rule.source = rule.target = BlendState::Factor::One;
    return {pick(rule.operation,
                 {WGPUBlendOperation_Add, WGPUBlendOperation_Subtract, WGPUBlendOperation_ReverseSubtract,
                  WGPUBlendOperation_Min, WGPUBlendOperation_Max}),
            to_wgpu(rule.source), to_wgpu(rule.target)};
}

inline WGPUBlendState to_wgpu(const BlendState& blend) {
    return {to_wgpu(blend.color), to_wgpu(blend.alpha)};
}

inline WGPUExtent3D to_wgpu(Size size, int layers = 1) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
            static_cast<std::uint32_t>(layers)};
}

} // namespace molt::gpu
