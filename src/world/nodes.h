#pragma once

#include "draw/three/view.h"
#include "world/assets.h"

#include <functional>

namespace molt {

class KeptEffect;
class Rig;

/// A place in a tree, and what is shown there. What every frame reads comes first.
struct Node {
    Node *first_child = nullptr, *next = nullptr; ///< `Nodes` keeps these, and the other links below.
    /// The node that the last walk came to a little later. It may have gone, so it is only for prefetching.
    mutable const void* ahead = nullptr;
    bool visible = true, casts_shadow = true;
    int part = Model::none; ///< Its index among the nodes of a model.
    glm::vec3 position{0}, scale{1};
    glm::quat rotation = glm::quat::wxyz(1, 0, 0, 0);
    glm::vec4 tint{1}; ///< `color`, as light.
    Held<Mesh> mesh;
    Held<Material> material;
    std::optional<three::PointLight> light;
    std::shared_ptr<const KeptEffect> effect;

    Node *parent = nullptr, *last_child = nullptr, *previous = nullptr;
    Rig* rig = nullptr; ///< Of the model that it holds, or is a part of.
    int holds = 0;      ///< By scripts.
    Color color = white;
    Handle<Node> handle;
    std::string name;

    [[nodiscard]] bool is_part() const { return part != Model::none; }
    void set_color(Color to) {
        color = to;
        tint = three::linear(to);
    }
    [[nodiscard]] three::Transform local() const { return transform_of(position, rotation, scale); }
    [[nodiscard]] three::Transform world() const;
    /// The node after `at` in a walk of this one's subtree, parents first; null after the last.
    [[nodiscard]] Node* after(const Node& at) const;
};

/// Owns all nodes. No walk of theirs recurses, so a tree may be of any depth.
///
/// A tree lives for as long as a script holds any node of it, since any leads to all the others. So nothing
/// that a script can see depends on when its garbage is collected.
class Nodes {
public:
    static constexpr std::size_t max_count = 2'000'000;

    /// Hears of each node just before it goes.
    std::function<void(Node&)> on_remove;

    /// Makes sure that `count` more can be added, or throws. This may free the trees that nothing holds.
    void make_room(std::size_t count);
    Node& add();
    /// Makes `node` the last child of `parent`, or with null a root. Throws if that would make a circle.
    static void attach(Node& node, Node* parent);
    /// Frees it with its subtree.
    void remove(Node& node);
    /// Frees the trees that nothing holds.
    void sweep();

    [[nodiscard]] Node* find(Handle<Node> handle) const { return pool_.find(handle); }
    [[nodiscard]] std::size_t size() const { return pool_.size(); }

private:
    Pool<Node> pool_;
    std::size_t next_sweep_ = 0; ///< As a size.
};

} // namespace molt
