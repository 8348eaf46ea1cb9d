#pragma once

#include "world/actors/system.h"

#include <unordered_map>

namespace molt::world {

/// A thing in the 2D world: a place in a tree, and a list of components. Only `Actors` writes to it.
struct Actor {
    std::uint64_t order = 0; ///< Counts up as actors are made. It settles every tie.
    Index parent = none, first_child = none, next = none;
    Index previous = none;  ///< Of a first child, the last.
    Index transform = none; ///< Its Transform's slot.
    Link components;        ///< The latest added.
    SceneId scene = no_scene;
    bool enabled = true;
    bool active = false;    ///< It and its ancestors are enabled, and its scene is running.
    bool on_screen = false; ///< In screen space, where the camera doesn't apply.
    bool named = false;
};

/// Owns all actors. A child has its root's scene and space.
class Actors {
public:
    static constexpr int max_depth = 250;

    explicit Actors(Stage& stage) : stage_(stage) {}

    Handle<Actor> make(SceneId scene);
    /// Frees it with its components and children, once the scripts' components have heard. Throws what they
    /// raise, and frees it even so.
    void dispose(Index actor);
    /// The same for all of a scene's.
    void dispose_scene(SceneId scene);

    [[nodiscard]] Actor* find(Handle<Actor> handle) const { return slots_.find(handle); }
    const Actor& operator[](Index actor) const { return slots_[actor]; }
    [[nodiscard]] Handle<Actor> handle(Index actor) const { return slots_.handle(actor); }
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// Those of a scene and the persistent ones, the oldest first. With a `kind`, those that have one.
    [[nodiscard]] std::vector<Handle<Actor>> list(SceneId scene, std::string_view kind) const;
    /// The oldest of them with that name.
    [[nodiscard]] Handle<Actor> named(SceneId scene, std::string_view name) const;

    void set_enabled(Index actor, bool enabled);
    /// Throws if that would make a circle, or too deep a tree.
    void set_parent(Index actor, Index parent);
    /// These two throw for a child.
    void set_on_screen(Index actor, bool on_screen);
    void set_scene(Index actor, SceneId scene);
    void set_name(Index actor, std::string_view name);
    [[nodiscard]] std::string_view name(Index actor) const;
    /// Brings `active` up to date, after the scene has started.
    void activate(SceneId scene);

    /// Throws unless the component is loose, and the actor has what it needs and none of its kind.
    void add(Index actor, Link component);
    /// Frees it, as `dispose` does. Throws if another of the actor's needs it.
    void remove(Index actor, Link component);
    [[nodiscard]] Link get(Index actor, std::string_view kind) const;
    /// The slot of its component in that store, or `none`.
    [[nodiscard]] Index get(Index actor, const Store& store) const;

    std::uint32_t enlist(Store& store);
    [[nodiscard]] std::span<Store* const> stores() const { return stores_; }
    [[nodiscard]] Store& store_of(Link link) const { return *stores_[link.store]; }

    /// Call it between steps. A disposed actor's slot rests for a whole step, so that a late callback can
    /// still name it as the script knew it.
    void reuse_slots();
    [[nodiscard]] std::size_t bytes() const;

private:
    [[nodiscard]] Link after(Link link) const { return store_of(link).component(link.index).next; }
    [[nodiscard]] int height(Index actor) const;
    void refuse_if_needed(Index actor, Link component) const;
    void leave_parent(Index actor);
    /// Hands down to a subtree what it inherits, and tells its components.
    void refresh(Index actor);
    void collect(Index actor, std::vector<Handle<Actor>>& all) const;
    void dispose_all(std::span<const Handle<Actor>> actors, FunctionRef<void()> destroy_all);
    void destroy(Index actor);
    void detach(Index actor, Link component);

    Stage& stage_;
    Slots<Actor> slots_;
    std::vector<Store*> stores_;
    std::unordered_map<Index, std::string> names_;
    std::vector<Index> resting_, rested_;
    std::uint64_t made_ = 0;
};

} // namespace molt::world
