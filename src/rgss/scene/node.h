#pragma once

#include "rgss/scene/placement.h"

#include <vector>

namespace molt::rgss {

class Effect;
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
    /// The most nodes that can be one inside another.
    static constexpr int max_depth = 48;

    explicit Node(Runtime& runtime);
    ~Node() override;

    int z = 0;
    bool visible = true;
    Ptr<Effect> effect;

    /// A node's 3D transform. It can change in place, so it is made only when a script asks for it.
    struct Pose {
        Ptr<VectorValue<3>> position, scale;
        Ptr<VectorValue<4>> quaternion;
    };
    [[nodiscard]] const Pose& pose();

    /// For `initialize`. The parent is as a rule a viewport, or null.
    void start(Ptr<Node> parent);
    /// For `initialize_copy`: the same, with the other's parent, depth, effect and transform.
    void start_as(const Node& other);
    [[nodiscard]] const Ptr<Node>& parent() const { return parent_; }
    /// Throws if that would put it inside itself.
    void set_parent(Ptr<Node> parent);

    /// Asked before each drawing, if it is visible. `area` is what `Painter::visible` will be.
    virtual void add_layers(std::vector<Layer>& layers, const Rect& area);
    virtual void draw(Painter& /*painter*/, int /*which*/) {}
    /// Comes just after its foremost layer.
    virtual void draw_children(Painter& painter);
    /// Draws it and its children, and leaves out its parents' transforms.
    void draw_alone(Painter& painter);

    void each_held(Visit visit) const override;

protected:
    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    /// Whether its own drawing takes care of `effect`. If not, each of its layers goes through that whole.
    [[nodiscard]] virtual bool applies_effect() const { return false; }
    void release() override;
    void dispose_descendants();

private:
    friend class Graphics;

    static void draw_in_order(Painter& painter, const std::vector<Node*>& nodes);
    /// Calls `body` under its own transform.
    void posed(Painter& painter, FunctionRef<void()> body) const;
    void leave_parent();
    /// The longest line of its descendants, counting itself.
    [[nodiscard]] int height() const;

    Runtime& runtime_;
    Ptr<Node> parent_;
    Ptr<Node> listed_in_;   ///< The parent, or else the screen's root. Null unless it is alive.
    std::size_t place_ = 0; ///< Among that node's children, which are in no order.
    std::vector<Node*> children_;
    std::uint64_t birth_ = 0;
    Pose pose_;
};

} // namespace molt::rgss
