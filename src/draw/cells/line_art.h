#pragma once

#include "core/color.h"
#include "core/geometry.h"

namespace molt {

class Canvas;

/// Draws a block or box-drawing character so that it fills `cell` and meets its neighbours, which a font's
/// glyph does only at one line height. The canvas's units must be pixels. False for any other character.
bool draw_line_art(Canvas& canvas, char32_t character, Rect cell, Color color);

} // namespace molt
