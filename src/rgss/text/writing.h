#pragma once

// One line of UTF-8 text, which ends at a NUL if it has one.

#include "rgss/text/typeface.h"

namespace molt::rgss {

[[nodiscard]] Size measure(std::string_view text, Typeface& typeface);

/// Draws it inside `box`, as `Bitmap#draw_text`, with the colours, shadow and outline of `font`. Returns the
/// area that it may have changed.
PixelRect write(Pixels& target, PixelRect box, std::string_view text, int align, Typeface& typeface,
                const Font& font);

} // namespace molt::rgss
