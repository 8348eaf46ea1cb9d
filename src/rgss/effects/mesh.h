#pragma once

#include "gpu/program.h"
#include "rgss/effects/vertex.h"
#include "rgss/runtime.h"
#include "rgss/scene/placement.h"

namespace molt {
class Passes;
class Sheet;
} // namespace molt

namespace molt::rgss {

class Bitmap;

/// Triangles, which are drawn in order with no test of depth.
struct Mesh {
    std::span<const Vertex> vertices;
    Placement model; ///< Onto the target's pixels.
    float opacity = 1;
};

/// Two triangles over `place`. Either rectangle may have a negative size.
[[nodiscard]] std::array<Vertex, 6> quad(Rect place, Rect uv = {0, 0, 1, 1});
[[nodiscard]] Placement placement_of(const Affine& flat);
/// From a target's pixels to clip space. It flattens z, so that nothing is too near or too far to show.
[[nodiscard]] Placement projection(Size target);

/// Draws meshes in the innermost pass.
class Meshes final : public Part {
public:
    /// What a program takes its vertices to be.
    enum class Form {
        Plain,    ///< In clip space, and premultiplied.
        Straight, ///< In clip space, with straight alpha.
        Local,    ///< As the mesh has them, and premultiplied.
    };

    explicit Meshes(Runtime& runtime);

    /// For a program that has only a fragment stage of its own. It passes on uv and the colour.
    [[nodiscard]] gpu::Program::Entry vertex_stage() const;
    /// One white texel.
    [[nodiscard]] const std::shared_ptr<Sheet>& blank() const { return blank_; }
    /// The bitmap as a texture. That is blank if it is null, disposed of or too large.
    [[nodiscard]] const std::shared_ptr<Sheet>& texture(Bitmap* bitmap) const;

    /// With the colour of `sheet` times that of the vertices.
    void paint(const Mesh& mesh, const std::shared_ptr<Sheet>& sheet, const gpu::BlendState& blend);
    /// Ends a call of `program` that `Passes::bind` has started.
    void finish(const gpu::Program& program, const Mesh& mesh, Form form, const gpu::BlendState& blend);

private:
    Runtime& runtime_;
    Passes& passes_;
    std::shared_ptr<const gpu::ShaderCode> code_;
    std::shared_ptr<gpu::Program> textured_;
    std::shared_ptr<Sheet> blank_;
};

} // namespace molt::rgss
