#pragma once

#include "rgss/scene/node.h"
#include "rgss/scene/tints.h"

namespace molt::rgss {

/// Clips and scrolls its children, then tints its part of the screen, with all that lies under it.
class Viewport final : public Node, public Tints {
public:
    using Node::Node;

    const Ptr<RectValue> rect = std::make_shared<RectValue>();
    int ox = 0, oy = 0;
    Flash flash;

    /// For `initialize`.
    void open(PixelRect area);
    void copy(const Viewport& other);

    void draw_children(Painter& painter) override;
    void each_held(Visit visit) const override;

protected:
    [[nodiscard]] bool applies_effect() const override { return true; }
    void release() override;
};

/// The node's parent, if that is a viewport.
[[nodiscard]] inline Ptr<Viewport> viewport_of(const Node& node) {
    return std::dynamic_pointer_cast<Viewport>(node.parent());
}

} // namespace molt::rgss
