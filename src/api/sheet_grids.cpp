#include "api/sheet_grids.h"

#include "core/error.h"

namespace molt::api {

int from_to(std::string_view name, int value, int least, int most) {
    if (value < least || value > most) fail("{} must be from {} to {}, not {}", name, least, most, value);
    return value;
}

world::SheetGrid sheet_grid(std::string_view part, std::optional<int> width, std::optional<int> height,
                            int margin, int spacing) {
    constexpr int longest = 16'384;
    if (!width) fail("it needs a {0}_width: that of one {0}, in the image's pixels", part);
    return {{from_to(fmt("{}_width", part), *width, 1, longest),
             from_to(fmt("{}_height", part), height.value_or(*width), 1, longest)},
            from_to("margin", margin, 0, longest),
            from_to("spacing", spacing, 0, longest)};
}

std::uint16_t part_number(std::string_view name, int number, int least) {
    return static_cast<std::uint16_t>(from_to(name, number, least, world::SheetGrid::most_parts));
}

double frame_rate(std::string_view name, double rate) {
    constexpr double least = 1e-6, most = 1e6;
    if (!(rate >= least && rate <= most))
        fail("{} must be from a millionth to a million frames a second, not {}", name, rate);
    return rate;
}

} // namespace molt::api
