#pragma once

#include "core/geometry.h"
#include "runtime/game.h"

#include <functional>
#include <optional>

namespace molt {

class Canvas;
class CellGrid;
class Fonts;

/// What Molt itself shows over a game: the error that paused it, notices about saves, and its tools.
class Overlay {
public:
    enum class Tone { Warning, Error };
    static constexpr double until_cleared = 1e30;
    /// In bytes. The log has all of a longer text.
    static constexpr std::size_t longest_shown = 1500;
    static constexpr std::string_view refusal_title = "This save was not applied",
                                      error_title = "Paused. Save a fix to carry on, or press F5 to restart.";

    /// Replaces any notice with the same `topic`.
    void notify(const std::string& topic, Tone tone, std::string text, double seconds = until_cleared);
    void clear(std::string_view topic);
    void clear_all();
    void pass_time(double seconds);
    /// The texts of the notices whose tone is `Error`, oldest first.
    [[nodiscard]] std::vector<std::string_view> refusals() const;

    std::optional<ScriptError> error;

    /// One line at the top, unless it is empty.
    struct Status {
        std::string text;
        std::optional<float> progress; ///< From 0 to 1.
    } status;
    /// Drawn under the rest, in the same units.
    std::function<void(Canvas& canvas, Fonts& fonts, Vec2 window)> panel;

    /// The same for a terminal.
    std::function<void(CellGrid& cells)> cell_panel;

    [[nodiscard]] bool empty() const { return !error && notices_.empty() && status.text.empty() && !panel; }
    /// The canvas's units must be window points.
    void draw(Canvas& canvas, Fonts& fonts, Vec2 window) const;
    /// As text, for a terminal.
    void draw(CellGrid& cells) const;

private:
    struct Notice {
        std::string topic, text;
        Tone tone;
        double seconds_left;
    };

    std::vector<Notice> notices_;
};

} // namespace molt
