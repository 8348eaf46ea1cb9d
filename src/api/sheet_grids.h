#pragma once

// The checks that tile maps and animations share. Each returns the value, or throws with its name.

#include "world/sprites/sheet_grid.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace molt::api {

int from_to(std::string_view name, int value, int least, int most);
/// `part` is "tile" or "frame", as in the options' names. The height defaults to the width.
[[nodiscard]] world::SheetGrid sheet_grid(std::string_view part, std::optional<int> width,
                                          std::optional<int> height, int margin, int spacing);
/// The number of a tile or a frame.
[[nodiscard]] std::uint16_t part_number(std::string_view name, int number, int least);
/// In frames a second.
[[nodiscard]] double frame_rate(std::string_view name, double rate);

} // namespace molt::api
