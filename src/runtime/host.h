#pragma once

#include "gpu/adapter.h"
#include "input/input.h"

namespace molt {

class CellGrid;
struct Settings;

/// How many points a terminal's cell counts as, whatever its font.
inline constexpr Vec2 terminal_cell{8, 16};

struct Display {
    Vec2 points;           ///< The window's size, never empty.
    float pixel_ratio = 1; ///< What the game should be drawn at.
    Size pixels;           ///< The window's real size, which the picture is stretched to.
    bool visible = true;
    bool fullscreen = false;
    double refresh_rate = 0; ///< 0 where there is no screen to keep up with.
    /// A terminal's columns and rows, never empty. Such a host is given cells, and has no refresh rate.
    std::optional<Size> cells;
};

/// What the player asks of Molt itself.
enum class Command { Quit, Restart, RestartStaleCode, Inspect, Pause, Step, Slow, Rewind, Mark };

/// Where a game is shown and played.
class Host {
public:
    struct Events {
        std::vector<InputEvent> input; ///< With the mouse in points.
        std::vector<Command> commands;
    };

    virtual ~Host() = default;

    /// Follows settings that an edit has changed.
    virtual void configure(const Settings& settings) = 0;
    /// Adds what has happened since the last call. Never blocks.
    virtual void poll(Events& events) = 0;
    [[nodiscard]] virtual Display display() const = 0;
    virtual void set_fullscreen(bool /*on*/) {}
    /// Gives a terminal all that it should show. It comes in every frame, whether or not it has changed.
    virtual void show(const CellGrid& /*cells*/) {}
    /// None if frames are only ever captured.
    [[nodiscard]] virtual std::optional<gpu::NativeWindow> native_window() const { return std::nullopt; }
};

} // namespace molt
