#pragma once

#include "world/actors/transforms.h"

namespace molt::world {

/// How one space, the world or the screen, is seen in a frame.
struct View {
    /// Taken from a point before `to_screen`, while it is still a double. So far places are drawn as well as
    /// near.
    Point centre;
    Affine to_screen;
    double alpha = 1;

    /// From an actor's own space to the screen's, for `Canvas::transform_by`.
    [[nodiscard]] Affine place(const Pose& pose) const {
        return to_screen * Affine{pose.x_axis, pose.y_axis, (pose.origin - centre).floats()};
    }
};

/// Draws the world, then the screen's own actors: each by `z_index`, then by age.
class Painter {
public:
    explicit Painter(Stage& stage) : stage_(stage) {}

    /// `camera` is for the world.
    void paint(Canvas& canvas, const View& camera);
    /// For `Store::gather`. At one depth, these come after the actor's Renderable.
    void add(Store& store, Index index, double z_index);

private:
    struct Item {
        Store* store = nullptr;
        Handle<void> handle;
        bool on_screen = false;
        double z = 0;
        std::uint64_t order = 0;
        std::size_t behind = 0; ///< How many Renderables come first.
    };

    Stage& stage_;
    std::vector<Item> items_;
    bool painting_ = false;
};

} // namespace molt::world
