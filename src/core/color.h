#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace molt {

/// sRGB with straight alpha, laid out like a pixel of an RGBA8 image.
struct Color {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;

    friend bool operator==(Color, Color) = default;

    /// From 0xRRGGBB.
    static constexpr Color rgb(std::uint32_t value, std::uint8_t alpha = 255) {
        return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
                static_cast<std::uint8_t>(value), alpha};
    }

    /// From "#rrggbb" or "#rrggbbaa".
    static std::optional<Color> parse(std::string_view text);

    /// A channel from 0..1, clamped. NaN gives 0.
    static std::uint8_t channel(float value) {
        if (!(value > 0)) return 0;
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is positive, and lround is a slow call.
        return value >= 1 ? 255 : static_cast<std::uint8_t>(value * 255 + 0.5f);
    }

    /// The channels from 0 to 1.
    [[nodiscard]] std::array<float, 4> floats() const {
        const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        return {unit(r), unit(g), unit(b), unit(a)};
    }

    /// This colour with its alpha multiplied by `opacity`, which is clamped to 0..1.
    [[nodiscard]] Color faded(float opacity) const {
        if (opacity >= 1) return *this;
        return {r, g, b, channel(static_cast<float>(a) / 255 * opacity)};
    }
};

/// A channel of sRGB, from 0 to 1, as an amount of light.
[[nodiscard]] float srgb_to_linear(float channel);

inline constexpr Color white = Color::rgb(0xffffff);
inline constexpr Color black = Color::rgb(0x000000);
inline constexpr Color transparent = Color::rgb(0x000000, 0);

} // namespace molt
