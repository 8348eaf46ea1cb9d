#pragma once

#include "core/geometry.h"
#include "runtime/game.h"

#include <optional>

namespace molt {

class Canvas;
class Fonts;

/// What Molt itself shows over a watched game: the error that paused it, and notices about saves.
class Overlay {
public:
    enum class Tone { Warning, Error };
    static constexpr double until_cleared = 1e30;

    /// Replaces any notice with the same `topic`.
    void notify(const std::string& topic, Tone tone, std::string text, double seconds = until_cleared);
    void clear(std::string_view topic);
    void clear_all();
    void pass_time(double seconds);

    std::optional<ScriptError> error;

    [[nodiscard]] bool empty() const { return !error && notices_.empty(); }
    /// The canvas's units must be window points.
    void draw(Canvas& canvas, Fonts& fonts, Vec2 window) const;

private:
    struct Notice {
        std::string topic, text;
        Tone tone;
        double seconds_left;
    };

    std::vector<Notice> notices_;
};

} // namespace molt
