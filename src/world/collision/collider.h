#pragma once

#include "world/actors/system.h"
#include "world/collision/layers.h"
#include "world/collision/shapes.h"

#include <functional>

namespace molt::world {

struct Actor;

/// What an actor is told of another that it has met.
struct Contact {
    enum class Event : std::uint8_t { Enter, Stay, Exit };

    double x = 0, y = 0;
    double normal_x = 0, normal_y = 0; ///< Away from the other.
    double depth = 0;
    std::string_view layer; ///< The other's.
};

/// A circle or an upright box that follows its actor's place in the world, but not its rotation or scale.
struct Collider : Component {
    enum class Kind : std::uint8_t {
        Trigger,
        Solid,  ///< Stops, and is stopped by, all but triggers.
        Wall,   ///< Nothing stops it, so it pushes solids when it moves.
        OneWay, ///< A wall that stops only what comes down onto it.
    };
    using Callback = std::function<void(Handle<Actor> self, Handle<Actor> other, Contact contact)>;

    // Call `Colliders::changed` after writing to these.
    collision::Shape shape;
    Point offset;
    collision::Layers layer = 1, meets = collision::all_layers;
    Kind kind = Kind::Trigger;

    // What a Character asks of the next step.
    Point stride; ///< A move in the world, on top of its Transform's.
    bool drops = false;
    Handle<Collider> carrier;

    // Only `Colliders` writes to these.
    bool active = false;
    bool unsettled = false; ///< It has just arrived or changed, and may be inside anything.
    bool crushed = false;
    std::uint8_t jumps = 0;
    Index transform = none;
    Index piece = none;      ///< In the latest step.
    std::uint64_t order = 0; ///< Its actor's.
    Point last;              ///< Where its actor was when that step ended.

    [[nodiscard]] bool fixed() const { return kind == Kind::Wall || kind == Kind::OneWay; }

    [[nodiscard]] bool has_callbacks() const { return events_ != 0; }
    /// Null if it has none for that event.
    [[nodiscard]] const Callback* callback(Contact::Event event) const {
        const auto i = static_cast<std::size_t>(event);
        return events_ >> i & 1 ? &callbacks_->at(i) : nullptr;
    }
    void set_callback(Contact::Event event, Callback callback);

private:
    // Apart from the rest, which each step reads.
    std::unique_ptr<std::array<Callback, 3>> callbacks_;
    std::uint8_t events_ = 0; ///< A bit for each that is set.
};

} // namespace molt::world
