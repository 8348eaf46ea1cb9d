#pragma once

#include "world/actors/system.h"

#include <optional>

namespace molt::world {

struct Actor;
struct Contact;

/// A component that a game has defined.
struct Behaviour : Component {
    /// What a script VM implements. A call may dispose anything, even this.
    class Script {
    public:
        virtual ~Script() = default;
        virtual void init() const = 0;
        virtual void update(double dt) const = 0;
        virtual void draw() const = 0;
        virtual void removed() const = 0;
        virtual void touched(const char* method, Handle<Actor> other, const Contact& contact) const = 0;
        /// None if it draws nothing. This runs no script.
        [[nodiscard]] virtual std::optional<double> z_index() const = 0;
    };

    std::string kind;
    std::vector<std::string> needs;
    std::unique_ptr<Script> script;
    bool leaving = false;
};

class Behaviours final : public Components<Behaviour> {
public:
    explicit Behaviours(Stage& owner) : Components(owner, "", {}) {}

    /// Adds it to the actor and runs its `init`. If either fails, the actor is left without it.
    void add(Index actor, Behaviour behaviour);
    /// Runs its `removed`, unless it has gone or has been told.
    void say_goodbye(Handle<Behaviour> handle);
    /// In the order added.
    void step(double dt);
    [[nodiscard]] bool empty() const { return in_order_.empty(); }

    [[nodiscard]] std::string_view kind(Index index) const override { return (*this)[index].kind; }
    [[nodiscard]] std::span<const std::string> needs(Index index) const override {
        return (*this)[index].needs;
    }
    void gather(Painter& painter) override;
    void paint(Index index, Canvas& canvas, const View& view) override;

private:
    std::vector<Handle<Behaviour>> in_order_; ///< With some that have gone.
};

} // namespace molt::world
