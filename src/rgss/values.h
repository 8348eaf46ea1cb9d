#pragma once

// RGSS's small, mutable values. An object that has one as an attribute keeps its own, and copies what it is
// given.

#include "core/color.h"
#include "core/geometry.h"
#include "rgss/object.h"

namespace molt::rgss {

struct ColorValue final : Object {
    /// Each from 0 to 255, as a rule. RGSS lets the first three go down to -255, and takes anything from a
    /// dump.
    struct Channels {
        double red = 0, green = 0, blue = 0, alpha = 0;

        friend bool operator==(const Channels&, const Channels&) = default;
    } value;

    /// Clamped, and rounded down.
    [[nodiscard]] Color bytes() const {
        const auto byte = [](double channel) {
            return static_cast<std::uint8_t>(channel > 0 ? std::min(channel, 255.0) : 0);
        };
        return {byte(value.red), byte(value.green), byte(value.blue), byte(value.alpha)};
    }
};

struct ToneValue final : Object {
    /// The first three from -255 to 255, and the last from 0.
    struct Channels {
        double red = 0, green = 0, blue = 0, gray = 0;

        friend bool operator==(const Channels&, const Channels&) = default;
    } value;
};

struct RectValue final : Object {
    /// Any of it may be negative or huge, so its sums need 64 bits.
    PixelRect value;
};

template <class Value>
[[nodiscard]] Ptr<Value> make_value(const decltype(Value::value)& value) {
    auto made = std::make_shared<Value>();
    made->value = value;
    return made;
}

} // namespace molt::rgss
