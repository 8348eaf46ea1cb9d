#pragma once

#include "draw/draw_list.h"
#include "gpu/buffer.h"

namespace molt {

/// A quicker way for a software rasteriser to draw crowds of tiny sprites, such as particles and stars.
///
/// Its cost there is in each instance and each triangle, not in pixels. So a speck is one plain triangle
/// that encloses the sprite, and the shader leaves out the rest. The picture is the same.
class Specks {
public:
    struct Vertex {
        Vec2 position, uv;
        Color color;
    };

    /// Specks are drawn in a viewport this much larger than the target. Mesa clips a thousand vertices
    /// the slow way if one of them is outside it.
    static constexpr float guard_band = 2;

    explicit Specks(gpu::Device& device) : software_(device.adapter().info.software), vertices_(device) {}

    /// Uploads a batch as triangles, three vertices to each of the list's quads, if that is worth it.
    /// `quads` are the batch's own.
    [[nodiscard]] bool upload(const DrawList& list, const Batch& batch, std::span<const Quad> quads);
    /// The same for a crowd, whose vertex shader does the rest: its model with the triangle for `corners`,
    /// or a posed crowd's with its ties settled.
    [[nodiscard]] std::optional<Quad> enclose(const Quad& model, const Batch& crowd) const;
    [[nodiscard]] const gpu::StreamBuffer& vertices() const { return vertices_; }

private:
    [[nodiscard]] bool suit(const Batch& batch) const;

    bool software_;
    gpu::StreamBuffer vertices_;
    std::vector<Vertex> chunk_;
};

} // namespace molt
