#include "world/physics/bodies3d.h"

#include "world/space.h"
#include "world/stage.h"

#include <algorithm>
#include <ranges>

namespace molt::world {
namespace {

/// `pose` is in the world.
void place(Node& node, physics::Pose pose) {
    if (node.parent) {
        pose.position = glm::inverse(glm::mat4(node.parent->world())) * glm::vec4(pose.position, 1);
        pose.rotation = glm::normalize(glm::conjugate(world_rotation(*node.parent)) * pose.rotation);
        if (!std::isfinite(glm::dot(pose.position, pose.position)))
            return; // its parent has shrunk to nothing
    }
    node.position = pose.position;
    node.rotation = pose.rotation;
}

} // namespace

Physics::Physics(Stage& owner)
    : System(owner), realm(owner, 1, {0, -1, 0}, std::bind_front(&Physics::post, this)) {}

Handle<Body3d> Physics::add(Body3d body, const physics::Pose& pose, Handle<Node> node) {
    realm.dynamics().add(*body.rigid, pose.position, pose.rotation);
    const Handle<Body3d> handle = pool_.add(std::move(body));
    Body3d& added = *find(handle);
    added.rigid->owner = {handle.index, handle.generation};
    set_enabled(added, added.enabled);
    set_node(added, node);
    return handle;
}

void Physics::dispose(Handle<Body3d> handle) {
    Body3d& body = *find(handle);
    set_node(body, {});
    realm.dynamics().remove(*body.rigid);
    pool_.remove(handle);
}

void Physics::set_enabled(Body3d& body, bool enabled) {
    body.enabled = enabled;
    const bool was_present = body.rigid->present();
    realm.dynamics().set_present(*body.rigid, enabled && stage.scenes.is_running(body.scene));
    if (!was_present) settle(body);
}

void Physics::set_node(Body3d& body, Handle<Node> node) {
    if (Node* old = stage.space.nodes.find(body.node)) --old->holds;
    body.node = node;
    if (Node* held = stage.space.nodes.find(node)) ++held->holds;
    settle(body);
}

void Physics::move_to(Body3d& body, const physics::Pose& pose, bool jump) {
    body.rigid->move_to(pose.position, pose.rotation, jump);
    if (jump)
        settle(body);
    else if (Node* node = stage.space.nodes.find(body.node))
        place(*node, body.rigid->native().pose());
}

void Physics::settle(Body3d& body) const {
    body.before = body.after = body.rigid->native().pose();
    if (Node* node = stage.space.nodes.find(body.node)) place(*node, body.after);
}

std::vector<Body3d*> Physics::drivers() const {
    if (!realm.started()) return {};
    std::vector<Body3d*> found;
    std::vector<std::pair<int, Body3d*>> nested; // by depth
    for (const auto& [serial, rigid] : realm.started()->bodies()) {
        Body3d* body = find(handle_of(rigid));
        const Node* node = stage.space.nodes.find(body->node);
        if (!node || !rigid->present()) continue;
        int depth = 0;
        while ((node = node->parent)) ++depth;
        nested.emplace_back(depth, body);
    }
    std::ranges::stable_sort(nested, {}, [](const auto& each) { return each.first; });
    found.reserve(nested.size());
    for (const auto& [depth, body] : nested) found.push_back(body);
    return found;
}

void Physics::step(double dt) {
    realm.step(dt);
    for (Body3d* body : drivers()) {
        body->before = std::exchange(body->after, body->rigid->native().pose());
        place(*stage.space.nodes.find(body->node), body->after);
    }
}

Physics::Between::Between(const Physics& bodies, double alpha) : nodes_(bodies.stage.space.nodes) {
    if (alpha >= 1) return;
    const auto part = static_cast<float>(alpha);
    for (const Body3d* body : bodies.drivers()) {
        Node& node = *nodes_.find(body->node);
        moved_.emplace_back(body->node, physics::Pose{node.position, node.rotation});
        place(node, {glm::mix(body->before.position, body->after.position, part),
                     glm::slerp(body->before.rotation, body->after.rotation, part)});
    }
}

Physics::Between::~Between() {
    // Backwards, since two bodies may have one node.
    for (const auto& [handle, pose] : moved_ | std::views::reverse) {
        Node* node = nodes_.find(handle);
        if (!node) continue;
        node->position = pose.position;
        node->rotation = pose.rotation;
    }
}

glm::quat world_rotation(const Node& node) {
    glm::quat rotation = node.rotation;
    for (const Node* up = node.parent; up; up = up->parent) rotation = up->rotation * rotation;
    return glm::normalize(rotation);
}

std::vector<Handle<Body3d>> Physics::of_scene(SceneId scene) const {
    std::vector<Handle<Body3d>> found;
    if (!realm.started()) return found;
    for (const auto& [serial, rigid] : realm.started()->bodies())
        if (find(handle_of(rigid))->scene == scene) found.push_back(handle_of(rigid));
    return found;
}

void Physics::scene_started(SceneId scene) {
    for (const Handle<Body3d> handle : of_scene(scene)) set_enabled(*find(handle), find(handle)->enabled);
}

void Physics::scene_ended(SceneId scene) {
    for (const Handle<Body3d> handle : of_scene(scene)) dispose(handle);
    realm.forget(scene);
}

void Physics::post(const physics::RigidBody& rigid, const physics::RigidBody& other,
                   const physics::Contact* contact) {
    const Handle<Body3d> handle = handle_of(&rigid);
    const Body3d& body = *find(handle);
    if (contact ? !body.on_enter : !body.on_exit) return;
    stage.post(
        [this, handle, with = handle_of(&other), met = contact ? std::optional(*contact) : std::nullopt] {
            const Body3d* found = find(handle);
            if (!found) return;
            const Scenes::Running running(stage.scenes, found->scene);
            // Copies, since a callback may replace itself or dispose of its body.
            if (const auto on_enter = found->on_enter; met && on_enter)
                on_enter(handle, with, *met);
            else if (const auto on_exit = found->on_exit; !met && on_exit)
                on_exit(handle, with);
        });
}

} // namespace molt::world
