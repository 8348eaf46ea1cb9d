#pragma once

#include "gpu/direct/bindings.h"
#include "gpu/shaders/shader_code.h"

namespace molt::gpu::direct {

inline constexpr std::uint32_t max_vertex_slots = 8, max_attributes = 16, max_attachments = 8;

struct ShaderModuleDescriptor {
    std::string label, code, entry_point = "main";
};

/// WGSL that has been through the same checks as a shader's file.
struct ShaderModule final : Resource {
    ShaderModule(const SharedContext& context, const ShaderModuleDescriptor& descriptor);

    /// What WebGPU knows an entry point by. With no name, it is the only one of its stage, or else the one
    /// that the descriptor named.
    [[nodiscard]] const std::string& symbol(Stage stage, std::string_view name) const;

    Owned<WGPUShaderModuleImpl> handle;
    std::string usual_entry;
    std::vector<EntryPoint> entry_points;
    std::vector<Binding> bindings;
};

struct ComputePipelineDescriptor {
    std::string label;
    std::shared_ptr<PipelineLayout> layout; ///< Without one, the shader decides.
    std::shared_ptr<ShaderModule> module;
    std::string entry_point;
};

struct RenderPipelineDescriptor {
    struct Attribute {
        std::uint32_t slot = 0, location = 0, format = 0;
        std::uint64_t offset = 0;
    };
    struct Slot {
        std::uint64_t stride = 0;
        std::uint32_t step_mode = 0;
    };
    struct BlendRule {
        std::uint32_t operation = 0, source = 0, target = 0;
    };
    struct Target {
        std::uint32_t format = 0, write_mask = 15;
        std::optional<std::array<BlendRule, 2>> blend; ///< For colour, then alpha.
    };
    struct StencilFace {
        std::uint32_t compare = 0, fail = 0, depth_fail = 0, pass = 0;
    };
    struct DepthStencil {
        std::uint32_t format = depth24_plus_stencil8;
        bool write = false;
        std::uint32_t compare = 0;
        std::int32_t bias = 0;
        double slope_scale = 0, bias_clamp = 0;
        StencilFace front, back;
        std::uint32_t read_mask = 255, write_mask = 255;
    };

    // Each of these makes the part if there is none yet.
    Slot& slot(std::uint32_t index);
    Target& target(std::uint32_t index);
    DepthStencil& depth();
    void add(const Attribute& attribute);

    std::string label;
    std::shared_ptr<PipelineLayout> layout; ///< Without one, the shaders decide.
    std::shared_ptr<ShaderModule> vertex_module, fragment_module;
    std::string vertex_entry_point = "main", fragment_entry_point = "main";
    std::uint32_t topology = 4, cull_mode = 0, front_face = 0, strip_index_format = 0;
    std::uint32_t sample_count = 1, sample_mask = UINT32_MAX;
    bool alpha_to_coverage = false;
    std::vector<Slot> slots;
    std::vector<Attribute> attributes;
    std::vector<Target> targets;
    bool has_depth = false;
    DepthStencil depth_stencil;
};

class Pipeline : public Resource {
public:
    using Resource::Resource;

    [[nodiscard]] std::shared_ptr<BindGroupLayout> group_layout(std::uint32_t index) const;

protected:
    [[nodiscard]] virtual WGPUBindGroupLayoutImpl* ask_layout(std::uint32_t index) const = 0;

    std::vector<std::shared_ptr<ShaderModule>> modules_;
};

class ComputePipeline final : public Pipeline {
public:
    ComputePipeline(const SharedContext& context, const ComputePipelineDescriptor& descriptor);

    Owned<WGPUComputePipelineImpl> handle;

protected:
    [[nodiscard]] WGPUBindGroupLayoutImpl* ask_layout(std::uint32_t index) const override;
};

class RenderPipeline final : public Pipeline {
public:
    RenderPipeline(const SharedContext& context, const RenderPipelineDescriptor& descriptor);

    Owned<WGPURenderPipelineImpl> handle;

protected:
    [[nodiscard]] WGPUBindGroupLayoutImpl* ask_layout(std::uint32_t index) const override;
};

} // namespace molt::gpu::direct
