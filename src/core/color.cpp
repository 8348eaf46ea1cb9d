#include "core/color.h"

#include <charconv>
#include <cmath>

namespace molt {

std::optional<Color> Color::parse(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) return std::nullopt;
    return text.size() == 7 ? rgb(value) : rgb(value >> 8, static_cast<std::uint8_t>(value));
}

float srgb_to_linear(float channel) {
    return channel <= 0.04045f ? channel / 12.92f : std::pow((channel + 0.055f) / 1.055f, 2.4f);
}

} // namespace molt
