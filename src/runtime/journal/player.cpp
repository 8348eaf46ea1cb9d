#include "runtime/journal/player.h"

#include <utility>

namespace molt {

void Player::hear(InputEvent event, Input& input) {
    if (const auto* moved = std::get_if<ControlMoved>(&event)) values_.at(moved->control) = moved->value;
    if (const auto* mouse = std::get_if<MouseMoved>(&event)) mouse_ = mouse->position;
    if (const auto* pad = std::get_if<PadChanged>(&event)) {
        pads_.at(static_cast<std::size_t>(pad->pad)) = pad->name;
        for (int i = 0; i < pad_control_count && !pad->name; ++i)
            values_.at(pad_control(pad->pad, static_cast<PadControl>(i))) = 0;
    }
    if (listening_) input.queue(std::move(event));
}

void Player::start_listening(Input& input, bool let_go) {
    if (std::exchange(listening_, true)) return;
    if (let_go) input.drop_queued();
    for (int pad = 0; pad < max_pads; ++pad)
        if (const auto& name = pads_[static_cast<std::size_t>(pad)];
            name != input.pad_name(pad) && (name || let_go))
            input.queue(PadChanged{pad, name});
    if (mouse_) input.queue(MouseMoved{*mouse_});
    for (Control control = 0; control < control_count; ++control)
        if (const float value = values_[control]; value != input.position(control) && (value > 0 || let_go))
            input.queue(ControlMoved{control, value});
}

} // namespace molt
