#pragma once

#include "rgss/values.h"

#include <optional>

namespace molt::rgss {

/// The tone and the colour that a sprite, plane or viewport has.
struct Tints {
    const Ptr<ToneValue> tone = std::make_shared<ToneValue>();
    const Ptr<ColorValue> color = std::make_shared<ColorValue>();

    void copy_tints(const Tints& other) const {
        tone->value = other.tone->value;
        color->value = other.color->value;
    }
};

/// A colour that fades over some calls of `update`. With no colour, it hides its owner for that long.
class Flash {
public:
    void start(const Ptr<ColorValue>& color, int duration) {
        color_ = color ? std::optional(color->value) : std::nullopt;
        left_ = duration_ = std::max(duration, 0);
    }
    void update() { left_ = std::max(left_ - 1, 0); }

    [[nodiscard]] bool hides() const { return left_ > 0 && !color_; }
    [[nodiscard]] ColorValue::Channels color() const {
        if (left_ == 0 || !color_) return {};
        return {color_->red, color_->green, color_->blue, color_->alpha * left_ / duration_};
    }

private:
    std::optional<ColorValue::Channels> color_;
    int duration_ = 0, left_ = 0;
};

} // namespace molt::rgss
