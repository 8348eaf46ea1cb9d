#pragma once

#include "gpu/direct/encoder.h"
#include "gpu/direct/pipelines.h"

namespace molt::gpu::direct {

/// Its encoder takes nothing else until it ends.
class Pass : public Recorder {
public:
    void set_bind_group(std::uint32_t index, const std::shared_ptr<BindGroup>& group);
    void end();

    void start_command() override;

protected:
    /// Throws unless the encoder can start a pass.
    explicit Pass(std::shared_ptr<Encoder> encoder);

    [[nodiscard]] WGPUCommandEncoderImpl* encoder() const { return encoder_->encoder_.get(); }
    /// Once WebGPU has begun it.
    void begun();
    void use(const std::shared_ptr<Resource>& resource, bool changed = false) const {
        encoder_->use(resource, changed);
    }
    void check(std::string_view doing) const { encoder_->context()->check(doing); }

    // It has one of the two until it ends.
    Owned<WGPURenderPassEncoderImpl> render_;
    Owned<WGPUComputePassEncoderImpl> compute_;

private:
    void check_open() const;

    std::shared_ptr<Encoder> encoder_;
};

struct ComputePassDescriptor {
    std::string label;
};

class ComputePass final : public Pass {
public:
    ComputePass(std::shared_ptr<Encoder> of_encoder, const ComputePassDescriptor& descriptor);

    void set_pipeline(const ComputePipeline& pipeline);
    void dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z);
};

struct RenderPassDescriptor {
    struct Color {
        std::shared_ptr<TextureView> view, resolve;
        std::uint32_t load_op = 0, store_op = 0;
        std::array<double, 4> clear_value{};
    };
    /// For depth, or for stencil.
    struct Aspect {
        std::uint32_t load_op = 0, store_op = 0;
        double clear_value = 0;
        bool read_only = false;
    };

    std::string label;
    std::vector<Color> colors;
    std::shared_ptr<TextureView> depth_view;
    Aspect depth, stencil;
};

class RenderPass final : public Pass {
public:
    struct Counts {
        std::uint32_t count = 0, instances = 1, first = 0, first_instance = 0;
    };

    RenderPass(std::shared_ptr<Encoder> of_encoder, const RenderPassDescriptor& descriptor);

    void set_pipeline(const RenderPipeline& pipeline);
    void set_vertex_buffer(std::uint32_t slot, const std::shared_ptr<Buffer>& buffer, std::uint64_t offset);
    void set_index_buffer(const std::shared_ptr<Buffer>& buffer, std::uint32_t format, std::uint64_t offset);
    /// The x, y, width and height, then the least and the greatest depth.
    void set_viewport(const std::array<double, 6>& numbers);
    void set_scissor(const Region& area);
    void set_stencil_reference(std::uint32_t reference);
    void set_blend_constant(const std::array<double, 4>& color);

    void draw(Counts counts);
    void draw_indexed(Counts counts, std::int32_t base_vertex);
    void draw_indirect(const std::shared_ptr<Buffer>& buffer, std::uint64_t offset, bool indexed);
};

} // namespace molt::gpu::direct
