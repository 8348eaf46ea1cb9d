#include "input/input.h"

#include "core/error.h"
#include "core/suggest.h"

namespace molt {
namespace {

// The gap keeps a stick that rests near the threshold from chattering.
constexpr float press_threshold = 0.5f, release_threshold = 0.4f;

/// What other engines call some keys.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> other_names{
    {{"return", "enter"}, {" ", "space"}, {"control", "ctrl"}}};

} // namespace

Input::Input() {
    for (NamedControls& named : control_names())
        names_.emplace(std::move(named.name), std::move(named.controls));
}

void Input::queue(InputEvent event) {
    queue_.push_back(std::move(event));
}

void Input::step(FunctionRef<void(const InputEvent&)> applied) {
    for (State& state : states_) state.pressed = state.released = false;
    wheel_ = {};
    clicked_at_.reset();
    text_.clear();
    auto next = queue_.begin();
    while (next != queue_.end() && std::visit([this](const auto& event) { return apply(event); }, *next))
        applied(*next++);
    queue_.erase(queue_.begin(), next);
}

bool Input::apply(const ControlMoved& event) {
    State& state = states_.at(event.control);
    const bool held = event.value > (state.held ? release_threshold : press_threshold);
    if (held != state.held) {
        bool& seen = held ? state.pressed : state.released;
        if (seen) return false;
        seen = true;
        if (held && is_mouse_button(event.control)) clicked_at_ = mouse_;
    }
    state.held = held;
    state.value = event.value;
    return true;
}

bool Input::apply(const MouseMoved& event) {
    mouse_ = event.position;
    return true;
}

bool Input::apply(const WheelTurned& event) {
    wheel_ = wheel_ + event.notches;
    return true;
}

bool Input::apply(const TextTyped& event) {
    text_ += event.text;
    return true;
}

bool Input::apply(const PadChanged& event) {
    pads_.at(static_cast<std::size_t>(event.pad)) = event.name;
    for (int i = 0; i < pad_control_count && !event.name; ++i) {
        State& state = states_[pad_control(event.pad, static_cast<PadControl>(i))];
        state = {.pressed = state.pressed, .released = state.released || state.held};
    }
    return true;
}

std::span<const Control> Input::controls(std::string_view name) const {
    if (const auto found = names_.find(name); found != names_.end()) return found->second;
    if (const auto found = actions_.find(name); found != actions_.end()) return found->second;
    unknown(name, true);
}

void Input::unknown(std::string_view name, bool or_action) const {
    std::vector<std::string_view> known;
    known.reserve(names_.size() + actions_.size());
    for (const auto& entry : names_) known.emplace_back(entry.first);
    if (or_action)
        for (const auto& entry : actions_) known.emplace_back(entry.first);
    std::ranges::sort(known);
    const auto other = std::ranges::find(other_names, name, &decltype(other_names)::value_type::first);
    std::string hint = suggestion(other == other_names.end() ? name : other->second, known);
    if (hint.empty()) hint = R"(; names are like "left", "a", "mouse:left" and "pad:a")";
    fail("unknown {} \"{}\"{}", or_action ? "key, button or action" : "key or button", name, hint);
}

bool Input::any(std::string_view name, bool State::* flag) const {
    return std::ranges::any_of(controls(name), [&](Control control) { return states_[control].*flag; });
}

bool Input::down(std::string_view name) const {
    return any(name, &State::held) || pressed(name);
}

bool Input::pressed(std::string_view name) const {
    return any(name, &State::pressed);
}

bool Input::released(std::string_view name) const {
    const auto held_throughout = [&](Control control) {
        return states_[control].held && !states_[control].released;
    };
    return any(name, &State::released) && std::ranges::none_of(controls(name), held_throughout);
}

float Input::value(std::string_view name) const {
    float most = 0;
    for (const Control control : controls(name)) {
        const State& state = states_[control];
        most = std::max(most, state.pressed && !state.held ? 1 : state.value);
    }
    return most;
}

void Input::bind(std::string_view action, std::span<const std::string_view> names) {
    if (names_.contains(action))
        fail("\"{}\" is the name of a key or button; call the action something else", action);
    if (action.empty() || action.find(':') != std::string_view::npos)
        fail("an action's name can't be empty or hold a colon, as \"{}\" does", action);
    std::vector<Control> bound;
    for (const std::string_view name : names) {
        const auto found = names_.find(name);
        if (found == names_.end()) unknown(name, false);
        bound.insert(bound.end(), found->second.begin(), found->second.end());
    }
    actions_[std::string(action)] = std::move(bound);
}

} // namespace molt
