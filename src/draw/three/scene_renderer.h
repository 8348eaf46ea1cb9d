#pragma once

#include "draw/passes/scratch.h"
#include "draw/three/scene.h"

#include <map>

namespace molt {
class Bindings;
}
namespace molt::gpu {
class Program;
}

namespace molt::three {

/// Records the passes that show a `Scene` where the canvas is drawing.
///
/// Surfaces are lit and tone mapped as they are drawn, onto a working target that blends in linear space.
/// That is then laid over the canvas's target, as a sprite would be.
class SceneRenderer {
public:
    /// One view on its way to the canvas.
    class Shot {
    public:
        /// Begins the scene. The canvas must be active.
        Shot(SceneRenderer& renderer, Scene& scene, const View& view);

        /// Whether none of it would land inside the canvas's clip, so that nothing more should be done.
        [[nodiscard]] bool hidden() const { return pixels_.empty(); }
        /// Comes first, once the scene is finished.
        void draw_shadows();
        /// Lays some of the scene's draws over the canvas's target, hidden where earlier ones were nearer.
        /// The first call has the background.
        void lay_over(std::span<const Scene::Draw> draws);

    private:
        void draw(const Scene::Draw& draw, Bindings& bindings, gpu::RenderState state,
                  std::optional<PixelRect> viewport);
        void draw_lit(const Scene::Draw& each);

        SceneRenderer& renderer_;
        Passes& passes_;
        Scene& scene_;
        Size size_;
        PixelRect pixels_; ///< The part of the target that the camera's area covers.
        ScratchSheets::Loan shadow_map_, depth_;
        bool begun_ = false;
    };

    explicit SceneRenderer(Passes& passes);
    ~SceneRenderer();

private:
    struct Frame;

    /// `features` are the bits of the shader's override of that name.
    const std::shared_ptr<gpu::Program>& program(std::string_view vertex, std::string_view fragment,
                                                 unsigned features);
    void set_map(Bindings& bindings, const Surface& surface, std::size_t slot) const;

    Passes& passes_;
    std::shared_ptr<const gpu::ShaderCode> code_;
    std::map<std::tuple<std::string_view, std::string_view, unsigned>, std::shared_ptr<gpu::Program>>
        programs_;
    std::shared_ptr<Sheet> white_, no_shadows_; ///< For the textures that a draw doesn't read.
    std::unique_ptr<Frame> frame_;
};

} // namespace molt::three
