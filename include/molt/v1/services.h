#pragma once

// The parts of molt.input, molt.gfx and molt.term that C++ can call. They behave as Lua's do.

#include "molt/v1/error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace molt::v1 {

namespace detail {
class State;
}

/// sRGB with straight alpha, laid out like a pixel of an RGBA8 image.
struct Color {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;

    constexpr Color() = default;
    constexpr Color(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255)
        : r(red), g(green), b(blue), a(alpha) {}
    /// From 0xRRGGBB.
    constexpr Color(std::uint32_t rgb)
        : r(static_cast<std::uint8_t>(rgb >> 16)), g(static_cast<std::uint8_t>(rgb >> 8)),
          b(static_cast<std::uint8_t>(rgb)) {
        if (rgb > 0xffffff) throw Error("a colour is 0xRRGGBB; one with alpha is {r, g, b, a}");
    }

    friend bool operator==(Color, Color) = default;
};

struct Vec2 {
    float x = 0, y = 0;
};

struct Size {
    int width = 0, height = 0;
};

/// Keys, mouse and gamepads, as the latest update sees them. A name is a physical key ("left", "a"), a button
/// ("mouse:left", "pad:a") or an action from `bind`. An unknown one throws.
class MOLT_API Input {
public:
    /// Whether it is held, or was tapped since the update before.
    [[nodiscard]] bool down(std::string_view name) const;
    [[nodiscard]] bool pressed(std::string_view name) const;
    [[nodiscard]] bool released(std::string_view name) const;
    /// How far it is pressed, from 0 to 1.
    [[nodiscard]] float value(std::string_view name) const;
    /// In game units.
    [[nodiscard]] Vec2 mouse() const;
    /// Notches turned since the update before.
    [[nodiscard]] Vec2 wheel() const;
    /// What was typed since the update before, as UTF-8.
    [[nodiscard]] std::string text() const;
    /// Makes `action` a name for any of several keys and buttons.
    void bind(std::string_view action, const std::vector<std::string_view>& names) const;

private:
    friend class Engine;
    explicit Input(detail::State& state) : state_(&state) {}
    detail::State* state_;
};

enum class Align { Left, Center, Right };

struct TextStyle {
    float size = 16; ///< The height of an em, in game units.
    Color color = 0xffffff;
    Align align = Align::Left;
};

struct SpriteStyle {
    float rotation = 0; ///< Clockwise, in radians.
    float scale_x = 1;
    std::optional<float> scale_y = std::nullopt; ///< By default `scale_x`.
    Color color = 0xffffff;                      ///< A tint.
};

/// 2D drawing, in call order, with y down from the top left. Drawing throws outside the game's `draw`.
class MOLT_API Gfx {
public:
    /// In game units.
    [[nodiscard]] Vec2 size() const;

    void clear(Color color = 0x000000) const;
    void rect(float x, float y, float width, float height, Color color = 0xffffff) const;
    void circle(float x, float y, float radius, Color color = 0xffffff) const;
    void line(float x1, float y1, float x2, float y2, float thickness = 1, Color color = 0xffffff) const;
    /// UTF-8, with its top at y.
    void text(std::string_view text, float x, float y, const TextStyle& style = {}) const;
    /// The image at `path` in the game's files, centred on x, y. It is loaded once.
    void sprite(std::string_view path, float x, float y, const SpriteStyle& style = {}) const;

private:
    friend class Engine;
    explicit Gfx(detail::State& state) : state_(&state) {}
    detail::State* state_;
};

/// A colour that is left out is the terminal's own.
struct CellStyle {
    std::optional<Color> color = std::nullopt, background = std::nullopt;
    bool bold = false;
};

/// A grid of cells for text games, from 0, 0 at the top left. It keeps its contents between frames.
class MOLT_API Term {
public:
    /// In columns and rows.
    [[nodiscard]] Size size() const;
    /// All that it shows, as a line for each row, without the blanks at their ends.
    [[nodiscard]] std::string text() const;

    void clear(const CellStyle& style = {}) const;
    /// UTF-8, cut off at the edges.
    void print(int column, int row, std::string_view text, const CellStyle& style = {}) const;
    /// Blanks a rectangle, and draws a border in its outermost cells.
    void box(int column, int row, int width, int height, const CellStyle& style = {}) const;

private:
    friend class Engine;
    explicit Term(detail::State& state) : state_(&state) {}
    detail::State* state_;
};

} // namespace molt::v1
