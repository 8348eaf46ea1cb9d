#pragma once

#include "core/geometry.h"
#include "world/actors/system.h"

namespace molt::world {

struct Actor;

/// How a character handles. Lengths are in the world's units, and times in seconds.
struct Handling {
    enum class Mode : std::uint8_t { Platform, TopDown };

    Mode mode = Mode::Platform;
    double speed = 120, acceleration = 1200, deceleration = 1600, air_control = 0.7;
    double gravity = 1000, fall_speed = 400;
    double jump_height = 56, jump_cut = 0.4, coyote_time = 0.1, jump_buffer = 0.1;
};

/// Walks, falls and jumps with its actor's solid Collider.
struct Character : Component {
    /// What it met in the latest step.
    struct Footing {
        Handle<Actor> floor;
        double floor_speed = 0; ///< Downwards.
        int wall_side = 0;      ///< -1 for the left, and 1 for the right.
        bool on_wall = false, on_ceiling = false;
    };

    Handling handling;
    Point velocity;
    Point steering; ///< No longer than 1.
    Footing footing;
    bool jumped = false, landed = false; ///< In the latest step.

    /// Asks for a jump in the next step, or as soon after as the buffer allows.
    void jump();
    /// Cuts short the jump that is rising, or the one that is asked for.
    void end_jump() { jump_held_ = false; }
    /// Rises by `height` from where it is. `end_jump` has no effect on that.
    void launch(double height);
    /// Through the one-way platform that it stands on, if it does.
    void drop() { dropping_ = true; }

private:
    friend class Characters;

    [[nodiscard]] Point walk(double dt);
    [[nodiscard]] Point run_and_fall(double dt);

    double since_floor_ = HUGE_VAL, since_asked_ = HUGE_VAL;
    bool jump_held_ = false, rising_ = false, dropping_ = false;
};

class Characters final : public Components<Character> {
public:
    explicit Characters(Stage& owner) : Components(owner, "Character", {"Collider"}) {}

    /// Before collision: tells each one's collider where it wants to go.
    void step(double dt);
    /// After it: learns what each ran into.
    void feel(double dt);

    void added(Index index) override;
};

} // namespace molt::world
