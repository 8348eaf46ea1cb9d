#include "gpu/render_state.h"

namespace molt::gpu {

BlendState blend_state(Blend blend) {
    using enum BlendState::Factor;
    constexpr auto add = BlendState::Operation::Add;
    constexpr BlendState::Rule over{add, One, OneMinusSourceAlpha}, keep{add, Zero, One};
    switch (blend) {
    case Blend::Alpha: return {over, over};
    case Blend::Add: return {{add, One, One}, keep};
    case Blend::Subtract: return {{BlendState::Operation::ReverseSubtract, One, One}, keep};
    case Blend::Multiply: return {{add, Target, OneMinusSourceAlpha}, keep};
    case Blend::Screen: return {{add, One, OneMinusSource}, over};
    default: return {};
    }
}

} // namespace molt::gpu
