#pragma once

#include "gpu/buffer.h"
#include "gpu/formats.h"

#include <span>

namespace molt::gpu {

enum class Primitive { Strip, Triangles };

struct Attribute {
    enum class Type { Float2, Float4, Color, Uint };
    Type type = Type::Float4;
    std::size_t offset = 0;
};

/// What a vertex buffer holds.
struct VertexInput {
    enum class Per { Vertex, Instance };
    std::span<const Attribute> attributes;
    std::size_t stride = 0;
    Per per = Per::Vertex;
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
        std::string_view vertex, fragment;   ///< Entry points.
        std::span<const VertexInput> inputs; ///< By slot. Their attributes are at locations from 0.
        Blend blend = Blend::Replace;
        Primitive primitive = Primitive::Strip;
        Format format = Format::Rgba8;
        /// Whether group 1 is a storage buffer for the vertex stage, which old GPUs can't do.
        bool storage = false;
    };

    Pipeline(Device& device, const Shader& shader, const Description& description);
    [[nodiscard]] WGPURenderPipelineImpl* handle() const { return pipeline_.get(); }
    /// Its group 1, if it has `storage`.
    [[nodiscard]] Owned<WGPUBindGroupImpl> storage_group(Device& device, const Buffer& buffer) const;

private:
    Owned<WGPUBindGroupLayoutImpl> storage_layout_;
    Owned<WGPURenderPipelineImpl> pipeline_;
};

} // namespace molt::gpu
