#include "draw/cells/line_art.h"

#include "draw/shapes.h"

#include <numbers>

namespace molt {
namespace {

constexpr char32_t first_line = 0x2500, first_arc = 0x256d, last_arc = 0x2570, first_block = 0x2580,
                   last_block = 0x259f;

/// For each character from `first_line` on, its arms to the left, right, top and bottom. Dashes and diagonals
/// have none, and are left to the font.
constexpr std::string_view all_arms =
    "1100 2200 0011 0022 0000 0000 0000 0000 0000 0000 0000 0000 0101 0201 0102 0202 "
    "1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 "
    "0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 "
    "1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 "
    "1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 0000 0000 0000 0000 "
    "3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 "
    "0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 "
    "0110 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021 ";
enum class Arm : char { None = '0', Light, Heavy, Double };

struct Lines {
    Canvas& canvas;
    Rect cell;
    Color color;
    std::string_view arms;
    float stroke = std::max(1.f, std::round(cell.width / 8));

    [[nodiscard]] Arm arm(std::size_t side) const { return static_cast<Arm>(arms[side]); }

    /// Where a light line through the middle of a side of that length starts.
    [[nodiscard]] float middle(float length) const { return std::floor((length - stroke) / 2); }

    /// One stroke of the arm to `side`, `shift` from the middle. It ends `beyond` the light line that crosses
    /// it.
    void bar(std::size_t side, float shift, float thickness, float beyond) const {
        const bool level = side < 2, first = side % 2 == 0;
        const float length = level ? cell.width : cell.height;
        const float from = first ? 0 : middle(length) - beyond,
                    to = first ? middle(length) + stroke + beyond : length;
        const float across = middle(level ? cell.height : cell.width) + shift;
        fill_rect(canvas,
                  level ? Rect{cell.x + from, cell.y + across, to - from, thickness}
                        : Rect{cell.x + across, cell.y + from, thickness, to - from},
                  color);
    }

    void straight(std::size_t side) const {
        const Arm before = arm(side < 2 ? 2 : 0), after = arm(side < 2 ? 3 : 1);
        const bool meets_double = before == Arm::Double || after == Arm::Double;
        if (arm(side) == Arm::Double) {
            // Each of its strokes stops at a double line on its own side, and goes round one on the other.
            const auto beyond = [&](Arm own) {
                return own == Arm::Double ? -stroke : meets_double ? stroke : 0;
            };
            bar(side, -stroke, stroke, beyond(before));
            bar(side, stroke, stroke, beyond(after));
        } else if (arm(side) != Arm::None) {
            const bool tee = before == Arm::Double && after == Arm::Double && arm(side ^ 1U) == Arm::None;
            const bool widened =
                meets_double || (side % 2 == 0 && (before == Arm::Heavy || after == Arm::Heavy));
            bar(side, 0, arm(side) == Arm::Heavy ? 2 * stroke : stroke, tee ? -stroke : widened ? stroke : 0);
        }
    }

    void arc() const {
        constexpr std::size_t steps = 6;
        const Vec2 centre{cell.x + middle(cell.width) + stroke / 2,
                          cell.y + middle(cell.height) + stroke / 2};
        const bool right = arm(1) != Arm::None, down = arm(3) != Arm::None;
        // A pixel beyond the cell, since a path's ends are soft.
        const Vec2 edge{right ? cell.x + cell.width + 1 : cell.x - 1,
                        down ? cell.y + cell.height + 1 : cell.y - 1};
        const float radius = std::min(cell.width, cell.height) * 0.45f;
        const Vec2 reach{right ? radius : -radius, down ? radius : -radius};
        std::array<Vec2, steps + 3> points{{{edge.x, centre.y}}};
        for (std::size_t i = 0; i <= steps; ++i) {
            const float angle = std::numbers::pi_v<float> / 2 * static_cast<float>(i) / steps;
            points.at(i + 1) =
                centre + Vec2{reach.x * (1 - std::sin(angle)), reach.y * (1 - std::cos(angle))};
        }
        points.back() = {centre.x, edge.y};
        draw_path(canvas, points, false, stroke, color);
    }
};

void draw_block(Canvas& canvas, char32_t character, Rect cell, Color color) {
    // In eighths of the cell.
    const auto part = [&](int left, int top, int right, int bottom) {
        const auto at = [](int eighths, float side) {
            return std::round(side * static_cast<float>(eighths) / 8);
        };
        const float x = at(left, cell.width), y = at(top, cell.height);
        fill_rect(canvas, {cell.x + x, cell.y + y, at(right, cell.width) - x, at(bottom, cell.height) - y},
                  color);
    };
    const auto after = [&](char32_t first) { return static_cast<int>(character - first); };
    if (character == U'▀') {
        part(0, 0, 8, 4);
    } else if (character <= U'█') {
        part(0, 7 - after(U'▁'), 8, 8);
    } else if (character <= U'▏') {
        part(0, 0, 8 - after(U'█'), 8);
    } else if (character == U'▐') {
        part(4, 0, 8, 8);
    } else if (character <= U'▓') {
        fill_rect(canvas, cell, color.faded(static_cast<float>(after(U'░') + 1) / 4));
    } else if (character == U'▔') {
        part(0, 0, 8, 1);
    } else if (character == U'▕') {
        part(7, 0, 8, 8);
    } else {
        // A bit for each quarter, in reading order from the lowest.
        constexpr std::array<unsigned, 10> quarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
        for (int i = 0; i < 4; ++i)
            if ((quarters.at(character - U'▖') >> i & 1U) != 0)
                part(i % 2 * 4, i / 2 * 4, i % 2 * 4 + 4, i / 2 * 4 + 4);
    }
}

} // namespace

bool draw_line_art(Canvas& canvas, char32_t character, Rect cell, Color color) {
    if (character < first_line || character > last_block) return false;
    if (character >= first_block) {
        draw_block(canvas, character, cell, color);
        return true;
    }
    const Lines lines{canvas, cell, color, all_arms.substr(std::size_t{5} * (character - first_line), 4)};
    if (lines.arms == "0000") return false;
    if (character >= first_arc && character <= last_arc)
        lines.arc();
    else
        for (std::size_t side = 0; side < 4; ++side) lines.straight(side);
    return true;
}

} // namespace molt
