#pragma once

#include <algorithm>
#include <cmath>

namespace molt {

struct Vec2 {
    float x = 0, y = 0;

    friend bool operator==(Vec2, Vec2) = default;
    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
    friend float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
    friend float length(Vec2 a) { return std::sqrt(dot(a, a)); }
};

/// A place in a world, which may be too large for floats.
struct Point {
    double x = 0, y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
    friend double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
    friend double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
    friend double length(Point a) { return std::sqrt(dot(a, a)); }

    static Point of(Vec2 v) { return {v.x, v.y}; }
    [[nodiscard]] Vec2 floats() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// A size in whole pixels or points.
struct Size {
    int width = 0, height = 0;

    friend bool operator==(Size, Size) = default;
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
};

struct Rect {
    float x = 0, y = 0, width = 0, height = 0;

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// A rectangle of whole pixels.
struct PixelRect {
    int x = 0, y = 0, width = 0, height = 0;

    friend bool operator==(const PixelRect&, const PixelRect&) = default;
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] Rect rect() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(width),
                static_cast<float>(height)};
    }

    friend PixelRect intersection(const PixelRect& a, const PixelRect& b) {
        const int left = std::max(a.x, b.x), top = std::max(a.y, b.y);
        const int right = std::min(a.x + a.width, b.x + b.width);
        const int bottom = std::min(a.y + a.height, b.y + b.height);
        return {left, top, std::max(0, right - left), std::max(0, bottom - top)};
    }
};

/// A 2D transform, held as where it puts the two axes and the origin.
struct Affine {
    Vec2 x_axis{1, 0}, y_axis{0, 1}, origin;

    friend bool operator==(const Affine&, const Affine&) = default;

    static Affine translation(Vec2 by) { return {{1, 0}, {0, 1}, by}; }
    static Affine scaling(Vec2 by) { return {{by.x, 0}, {0, by.y}, {}}; }
    /// Clockwise on screen, since y points down.
    static Affine rotation(float radians) {
        const float c = std::cos(radians), s = std::sin(radians);
        return {{c, s}, {-s, c}, {}};
    }

    [[nodiscard]] Vec2 vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    [[nodiscard]] Vec2 point(Vec2 p) const { return vector(p) + origin; }
    [[nodiscard]] bool axis_aligned() const { return x_axis.y == 0 && y_axis.x == 0; }
    /// How much the more stretched axis grows.
    [[nodiscard]] float scale() const { return std::max(length(x_axis), length(y_axis)); }

    /// Applies `inner` first.
    friend Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.vector(inner.x_axis), outer.vector(inner.y_axis), outer.point(inner.origin)};
    }
};

} // namespace molt
