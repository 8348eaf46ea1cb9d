#include "world/collision/collider.h"

namespace molt::world {

void Collider::set_callback(Contact::Event event, Callback callback) {
    const auto i = static_cast<std::size_t>(event);
    if (!callbacks_ && !callback) return;
    if (!callbacks_) callbacks_ = std::make_unique<std::array<Callback, 3>>();
    events_ = callback ? events_ | 1U << i : events_ & ~(1U << i);
    callbacks_->at(i) = std::move(callback);
}

} // namespace molt::world
