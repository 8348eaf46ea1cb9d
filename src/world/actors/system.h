#pragma once

#include "core/value.h"
#include "world/actors/slots.h"

#include <span>
#include <string>

namespace molt {
class Canvas;
}

namespace molt::world {

class Stage;
class Painter;
struct View;

/// Counts up, so one is never used twice.
using SceneId = std::uint32_t;
/// Of what is persistent, and of the game's own code.
inline constexpr SceneId no_scene = 0;

/// A part of the stage. Systems go in the reverse of the order made, and nothing is removed from them first.
class System {
public:
    explicit System(Stage& owner) : stage(owner) {}
    virtual ~System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;

    /// The scene has become the current one, and its actors are active.
    virtual void scene_started(SceneId /*scene*/) {}
    /// The scene was left, or was given up before it started. Its actors have gone.
    virtual void scene_ended(SceneId /*scene*/) {}

protected:
    Stage& stage;
};

/// One of an actor's components.
struct Link {
    static constexpr std::uint32_t no_store = 255;
    std::uint32_t store : 8 = no_store, index : 24 = 0;

    explicit operator bool() const { return store != no_store; }
    friend bool operator==(Link, Link) = default;
};

/// What all components start with. One is *loose* until it is added to an actor, and does nothing meanwhile.
struct Component {
    Index actor = none;
    Link next;     ///< The actor's component before this one.
    int holds = 0; ///< By scripts. A loose one goes with the last.

    [[nodiscard]] bool loose() const { return actor == none; }
};

/// A system that keeps components, as `Actors` and `Painter` see it. None of these may call a script, except
/// for `paint`.
class Store : public System {
public:
    Store(Stage& owner, const void* class_tag, std::string_view name, std::vector<std::string> needs);

    [[nodiscard]] std::uint32_t id() const { return id_; }
    [[nodiscard]] const void* tag() const { return tag_; }
    /// What scripts call the kind. An actor has at most one component of each.
    [[nodiscard]] virtual std::string_view kind(Index /*index*/) const { return name_; }
    /// The kinds that its actor must have.
    [[nodiscard]] virtual std::span<const std::string> needs(Index /*index*/) const { return needs_; }

    /// It has joined its actor. Throwing refuses that, so do it before changing anything.
    virtual void added(Index /*index*/) {}
    /// It is about to leave its actor and be freed. The components that it needs are still there.
    virtual void removing(Index /*index*/) {}
    /// Its actor's `active`, `on_screen`, scene or ancestors may have changed.
    virtual void actor_changed(Index /*index*/) {}
    /// It is about to be freed, loose or not.
    virtual void freeing(Index /*index*/) {}

    /// Calls `Painter::add` for each of its components that is to be drawn in this frame.
    virtual void gather(Painter& /*painter*/) {}
    /// The canvas is in screen space, and its state is put back afterwards.
    virtual void paint(Index /*index*/, Canvas& /*canvas*/, const View& /*view*/) {}

    [[nodiscard]] virtual Component& component(Index index) const = 0;
    [[nodiscard]] virtual Handle<void> any_handle(Index index) const = 0;
    [[nodiscard]] virtual bool exists(Handle<void> handle) const = 0;
    virtual void free(Index index) = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;

private:
    std::uint32_t id_;
    const void* tag_;
    std::string_view name_;
    std::vector<std::string> needs_;
};

/// The store of one type of component, which derives from `Component`.
template <class T>
class Components : public Store {
public:
    Components(Stage& owner, std::string_view name, std::vector<std::string> needs)
        : Store(owner, &class_tag<T>, name, std::move(needs)) {}

    Handle<T> make(T loose) { return slots_.add(std::move(loose), "components of a kind"); }
    [[nodiscard]] T* find(Handle<T> handle) const { return slots_.find(handle); }
    T& operator[](Index index) const { return slots_[index]; }
    [[nodiscard]] Handle<T> handle(Index index) const { return slots_.handle(index); }

    /// Calls `visit(index, component)` for each that is on an actor, in no set order.
    void each(const auto& visit) const {
        for (Index i = 0; i < slots_.limit(); ++i)
            if (slots_.used(i) && !slots_[i].loose()) visit(i, slots_[i]);
    }

    [[nodiscard]] Component& component(Index index) const final { return slots_[index]; }
    [[nodiscard]] Handle<void> any_handle(Index index) const final {
        return {index, slots_.handle(index).generation};
    }
    [[nodiscard]] bool exists(Handle<void> handle) const final {
        return find({handle.index, handle.generation}) != nullptr;
    }
    void free(Index index) final {
        freeing(index);
        slots_.remove(index);
    }
    [[nodiscard]] std::size_t bytes() const override { return slots_.bytes(); }

private:
    Slots<T> slots_;
};

} // namespace molt::world
