#include "api/test_input.h"

#include "core/error.h"

#include <algorithm>

namespace molt::api {
namespace {

constexpr Control first_of_pads = pad_control(0, PadControl::A);

std::vector<Control> controls_of(const Input& input, std::string_view name) {
    static_cast<void>(input.down(name)); // for its error
    if (const auto action = input.actions().find(name); action != input.actions().end()) {
        if (action->second.empty()) fail("the action \"{}\" is bound to nothing", name);
        return action->second;
    }
    static const std::vector<NamedControls> all = control_names();
    return std::ranges::find(all, name, &NamedControls::name)->controls;
}

bool goes_part_way(Control control) {
    return control >= first_of_pads &&
           (control - first_of_pads) % pad_control_count >= static_cast<int>(PadControl::LeftTrigger);
}

void move(Input& input, Control control, float value) {
    if (const int pad = (control - first_of_pads) / pad_control_count;
        control >= first_of_pads && !input.pad_name(pad))
        plug(input, pad + 1, true);
    input.queue(ControlMoved{control, value});
}

} // namespace

void hold(Input& input, std::string_view name, std::optional<float> value) {
    if (value && (*value < 0 || *value > 1)) fail("value must be from 0 to 1, not {}", *value);
    const std::vector<Control> controls = controls_of(input, name);
    const auto chosen = value ? std::ranges::find_if(controls, goes_part_way) : controls.begin();
    if (chosen == controls.end())
        fail("\"{}\" names no stick or trigger, so it takes no value; hold it, or release it", name);
    move(input, *chosen, value.value_or(1));
}

void release(Input& input, std::string_view name) {
    for (const Control control : controls_of(input, name)) input.queue(ControlMoved{control, 0});
}

void tap(Input& input, std::string_view name) {
    const Control control = controls_of(input, name).front();
    move(input, control, 1);
    input.queue(ControlMoved{control, 0});
}

void plug(Input& input, int number, bool in) {
    if (number < 1 || number > max_pads) fail("number must be from 1 to {}, not {}", max_pads, number);
    input.queue(PadChanged{number - 1, in ? std::optional<std::string>("Test pad") : std::nullopt});
}

} // namespace molt::api
