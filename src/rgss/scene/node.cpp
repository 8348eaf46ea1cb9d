#include "rgss/scene/node.h"

#include "rgss/effects/effect.h"
#include "rgss/effects/shading.h"
#include "rgss/scene/graphics.h"
#include "rgss/scene/painter.h"

namespace molt::rgss {

Node::Node(Runtime& runtime) : runtime_(runtime) {}

Node::~Node() {
    leave_parent();
}

const Node::Pose& Node::pose() {
    if (pose_.position) return pose_;
    pose_ = {std::make_shared<VectorValue<3>>(), std::make_shared<VectorValue<3>>(),
             std::make_shared<VectorValue<4>>()};
    pose_.scale->value = {1, 1, 1};
    pose_.quaternion->value = {0, 0, 0, 1};
    return pose_;
}

void Node::start(Ptr<Node> parent) {
    set_parent(std::move(parent));
    birth_ = runtime_.part<Graphics>().count_birth();
    come_alive();
}

void Node::start_as(const Node& other) {
    start(other.parent_);
    z = other.z;
    visible = other.visible;
    effect = other.effect;
    if (!other.pose_.position) return;
    pose().position->value = other.pose_.position->value;
    pose().scale->value = other.pose_.scale->value;
    pose().quaternion->value = other.pose_.quaternion->value;
}

int Node::height() const {
    int below = 0;
    for (const Node* child : children_) below = std::max(below, child->height());
    return below + 1;
}

void Node::set_parent(Ptr<Node> parent) {
    int depth = height();
    for (const Node* above = parent.get(); above; above = above->parent_.get(), ++depth)
        if (above == this) throw Failure(Failure::Kind::Argument, "a node can't be put inside itself");
    if (depth > max_depth)
        throw Failure(Failure::Kind::Argument, fmt("nodes can be nested only {} deep", max_depth));
    leave_parent();
    parent_ = std::move(parent);
    listed_in_ = parent_ ? parent_ : runtime_.part<Graphics>().root();
    place_ = listed_in_->children_.size();
    listed_in_->children_.push_back(this);
}

void Node::leave_parent() {
    if (!listed_in_) return;
    std::vector<Node*>& siblings = listed_in_->children_;
    siblings[place_] = siblings.back();
    siblings[place_]->place_ = place_;
    siblings.pop_back();
    listed_in_.reset();
}

void Node::release() {
    leave_parent();
    parent_.reset();
    effect.reset();
}

void Node::dispose_descendants() {
    while (!children_.empty()) {
        Node& child = *children_.back();
        // A child that has been collected lives on only through its own children.
        const Ptr<Node> kept = child.children_.empty() ? nullptr : child.children_.back()->listed_in_;
        child.dispose_descendants();
        child.leave_parent();
        child.dispose();
    }
}

void Node::each_held(Visit visit) const {
    visit(parent_.get());
    visit(effect.get());
    visit(pose_.position.get());
    visit(pose_.scale.get());
    visit(pose_.quaternion.get());
}

void Node::add_layers(std::vector<Layer>& layers, const Rect&) {
    layers.push_back({z});
}

void Node::posed(Painter& painter, FunctionRef<void()> body) const {
    if (pose_.position)
        painter.placed(Placement::of(pose_.position->value, pose_.quaternion->value, pose_.scale->value),
                       body);
    else
        body();
}

void Node::draw_children(Painter& painter) {
    if (!children_.empty()) draw_in_order(painter, children_);
}

void Node::draw_alone(Painter& painter) {
    draw_in_order(painter, {this});
}

void Node::draw_in_order(Painter& painter, const std::vector<Node*>& nodes) {
    struct Turn {
        Layer layer;
        std::uint64_t birth = 0;
        Node* node = nullptr;
        bool drawn = true, foremost = false;
    };
    std::vector<Turn> turns;
    turns.reserve(nodes.size());
    std::vector<Layer> layers;
    const Rect area = painter.visible();
    const auto depth = [](const Layer& layer) { return std::pair(layer.z, layer.y); };
    for (Node* node : nodes) {
        if (!node->visible) continue;
        layers.clear();
        node->posed(painter,
                    [&] { node->add_layers(layers, node->pose_.position ? painter.visible() : area); });
        if (layers.empty()) turns.push_back({{node->z}, node->birth_, node, false});
        std::size_t front = turns.size() - (layers.empty() ? 1 : 0);
        for (const Layer& layer : layers) {
            turns.push_back({layer, node->birth_, node});
            if (depth(layer) >= depth(turns[front].layer)) front = turns.size() - 1;
        }
        turns[front].foremost = true;
    }
    std::ranges::stable_sort(turns, {},
                             [&](const Turn& turn) { return std::pair(depth(turn.layer), turn.birth); });
    for (const Turn& turn : turns) {
        Node& node = *turn.node;
        const auto take_turn = [&](Painter& with) {
            if (turn.drawn) node.draw(with, turn.layer.which);
            if (turn.foremost) node.draw_children(with);
        };
        node.posed(painter, [&] {
            if (node.effect && !node.applies_effect())
                shade_target(painter, *node.effect, take_turn);
            else
                take_turn(painter);
        });
    }
}

} // namespace molt::rgss
