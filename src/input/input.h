#pragma once

#include "core/function_ref.h"
#include "core/geometry.h"
#include "core/hash.h"
#include "input/controls.h"

#include <array>
#include <optional>
#include <span>
#include <variant>

namespace molt {

struct ControlMoved {
    Control control = 0;
    float value = 0; ///< From 0 to 1. Only sticks and triggers go in between.
};
struct MouseMoved {
    Vec2 position; ///< In game units.
};
struct WheelTurned {
    Vec2 notches; ///< Positive to the right, and away from the user.
};
struct TextTyped {
    std::string text;
};
struct PadChanged {
    int pad = 0;
    std::optional<std::string> name; ///< None once it is unplugged.
};
using InputEvent = std::variant<ControlMoved, MouseMoved, WheelTurned, TextTyped, PadChanged>;

/// What the player is doing, as one step of the game sees it. Events wait in a queue until `step`,
/// so the state never changes in the middle of an update.
class Input {
public:
    Input();

    void queue(InputEvent event);

    /// Applies the queued events. A second press or release of one control is left for the next step,
    /// with all that came after it, so that no tap is lost however quick it is.
    void step(FunctionRef<void(const InputEvent&)> applied);
    void step() {
        step([](const InputEvent&) {});
    }
    void drop_queued() { queue_.clear(); }

    // `name` is a control's or an action's. An unknown one throws.

    /// Also true for a tap that began and ended within this step.
    [[nodiscard]] bool down(std::string_view name) const;
    [[nodiscard]] bool pressed(std::string_view name) const;
    /// For a name with several controls, when the last of them is let go.
    [[nodiscard]] bool released(std::string_view name) const;
    [[nodiscard]] float value(std::string_view name) const;

    [[nodiscard]] float position(Control control) const { return states_.at(control).value; }

    /// In a step with a click, where the click was, however far the mouse has moved since.
    [[nodiscard]] Vec2 mouse() const { return clicked_at_.value_or(mouse_); }
    [[nodiscard]] Vec2 wheel() const { return wheel_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::optional<std::string>& pad_name(int pad) const {
        return pads_.at(static_cast<std::size_t>(pad));
    }

    using Actions = StringMap<std::vector<Control>>;

    /// Makes `action` stand for the controls called `names`, in place of any earlier binding.
    void bind(std::string_view action, std::span<const std::string_view> names);
    [[nodiscard]] const Actions& actions() const { return actions_; }
    void set_actions(Actions actions) { actions_ = std::move(actions); }

private:
    struct State {
        float value = 0;
        bool held = false, pressed = false, released = false;
    };

    /// False if the event has to wait for the next step.
    bool apply(const ControlMoved& event);
    bool apply(const MouseMoved& event);
    bool apply(const WheelTurned& event);
    bool apply(const TextTyped& event);
    bool apply(const PadChanged& event);
    [[nodiscard]] std::span<const Control> controls(std::string_view name) const;
    [[nodiscard]] bool any(std::string_view name, bool State::* flag) const;
    [[noreturn]] void unknown(std::string_view name, bool or_action) const;

    StringMap<std::vector<Control>> names_;
    Actions actions_;
    std::vector<InputEvent> queue_;
    std::array<State, control_count> states_{};
    std::array<std::optional<std::string>, max_pads> pads_;
    Vec2 mouse_, wheel_;
    std::optional<Vec2> clicked_at_;
    std::string text_;
};

} // namespace molt
