#pragma once

#include "gpu/device.h"
#include "gpu/formats.h"

#include <span>

namespace molt::gpu {

enum class Primitive {
    Quads,    ///< Each instance is a strip of four vertices, and has the attributes.
    Triangles ///< Each vertex has them.
};

struct Attribute {
    enum class Type { Float2, Float4, Color, Uint };
    Type type = Type::Float4;
    std::size_t offset = 0;
};

class Shader {
public:
    Shader(Device& device, std::string_view wgsl);
    [[nodiscard]] WGPUShaderModuleImpl* handle() const { return module_.get(); }

private:
    Owned<WGPUShaderModuleImpl> module_;
};

/// Draws with one sampled texture in group 0. It is all that 2D needs, and spares a 2D game the reading of
/// declarations that a `Program` starts with.
class Pipeline {
public:
    struct Description {
        std::string_view vertex, fragment;     ///< Entry points.
        std::span<const Attribute> attributes; ///< At locations from 0.
        std::size_t stride = 0;
        Blend blend = Blend::Replace;
        Primitive primitive = Primitive::Quads;
        Format format = Format::Rgba8;
    };

    Pipeline(Device& device, const Shader& shader, const Description& description);
    [[nodiscard]] WGPURenderPipelineImpl* handle() const { return pipeline_.get(); }

private:
    Owned<WGPURenderPipelineImpl> pipeline_;
};

} // namespace molt::gpu
