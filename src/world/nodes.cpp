#include "world/nodes.h"

#include "core/error.h"

namespace molt {
namespace {

constexpr std::size_t least_between_sweeps = 4096;

void detach(Node& node) {
    if (!node.parent) return;
    (node.previous ? node.previous->next : node.parent->first_child) = node.next;
    (node.next ? node.next->previous : node.parent->last_child) = node.previous;
    node.parent = node.previous = node.next = nullptr;
}

} // namespace

three::Transform Node::world() const {
    three::Transform all = local();
    for (const Node* above = parent; above; above = above->parent) all = three::joined(above->local(), all);
    return all;
}

Node* Node::after(const Node& at) const {
    if (at.first_child) return at.first_child;
    for (const Node* above = &at; above != this; above = above->parent)
        if (above->next) return above->next;
    return nullptr;
}

void Nodes::make_room(std::size_t count) {
    if (size() + count > std::min(next_sweep_, max_count)) sweep();
    if (size() + count > max_count)
        fail("a game can have {} nodes; dispose of those that it has done with", max_count);
}

Node& Nodes::add() {
    const Handle<Node> handle = pool_.add({});
    Node& node = *find(handle);
    node.handle = handle;
    return node;
}

void Nodes::attach(Node& node, Node* parent) {
    if (parent == node.parent) return;
    // A leaf is above nothing, so a long chain can be built without walking up it for each link.
    for (const Node* above = parent; above; above = node.first_child ? above->parent : nullptr)
        if (above == &node) fail("a node's parent can't be itself, or a node below it");
    detach(node);
    if (!parent) return;
    node.parent = parent;
    node.previous = parent->last_child;
    (node.previous ? node.previous->next : parent->first_child) = &node;
    parent->last_child = &node;
}

void Nodes::remove(Node& node) {
    detach(node);
    for (Node* at = &node; at;) {
        while (at->first_child) at = at->first_child;
        Node* above = at->parent;
        detach(*at);
        on_remove(*at);
        pool_.remove(at->handle);
        at = above;
    }
}

void Nodes::sweep() {
    pool_.each([&](Handle<Node>, Node& root) {
        if (root.parent) return;
        const Node* held = &root;
        while (held && held->holds == 0) held = root.after(*held);
        if (!held) remove(root);
    });
    next_sweep_ = size() + std::max(size(), least_between_sweeps);
}

} // namespace molt
