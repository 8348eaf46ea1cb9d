#pragma once

#include "core/geometry.h"
#include "rgss/object.h"

#include <vector>

namespace molt::rgss {

class Painter;

/// One of the things that a node draws, each at a depth of its own among its siblings'.
struct Layer {
    int z = 0;
    int y = 0;     ///< From VX on, of two sprites at one z the lower on the screen is in front.
    int which = 0; ///< Passed back to `Node::draw`. Of a node's layers at one depth, the later is in front.
};

/// Anything that is drawn. It shows from `start` until it is disposed of or collected.
class Node : public Disposable {
public:
    explicit Node(Runtime& runtime);
    ~Node() override;

    int z = 0;
    bool visible = true;

    /// For `initialize`. The parent is as a rule a viewport, or null.
    void start(Ptr<Node> parent);
    [[nodiscard]] const Ptr<Node>& parent() const { return parent_; }
    /// Throws if that would put it inside itself.
    void set_parent(Ptr<Node> parent);

    /// Asked before each drawing, if it is visible. `area` is what `Painter::visible` will be.
    virtual void add_layers(std::vector<Layer>& layers, const Rect& area);
    virtual void draw(Painter& /*painter*/, int /*which*/) {}

    void each_held(Visit visit) const override { visit(parent_.get()); }

protected:
    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    void release() override;

private:
    Runtime& runtime_;
    Ptr<Node> parent_;
};

} // namespace molt::rgss
