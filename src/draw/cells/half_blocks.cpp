#include "draw/cells/half_blocks.h"

namespace molt {
namespace {

constexpr char32_t upper_half = U'▀';

/// The pixels of a side that the `index`th of `parts` covers. There is at least one.
std::pair<int, int> share(int index, int parts, int side) {
    const auto edge = [&](int i) { return static_cast<int>(std::int64_t{i} * side / parts); };
    return {edge(index), std::max(edge(index + 1), edge(index) + 1)};
}

/// Squares stand in for sRGB's curve. A plain mean would lose thin, bright things in the dark.
Color mean(const Pixels& picture, std::pair<int, int> across, std::pair<int, int> down) {
    std::array<std::uint64_t, 3> sums{};
    for (int y = down.first; y < down.second; ++y) {
        const Color* row = &picture.at(0, y);
        for (int x = across.first; x < across.second; ++x) {
            const std::uint64_t r = row[x].r, g = row[x].g, b = row[x].b;
            sums = {sums[0] + r * r, sums[1] + g * g, sums[2] + b * b};
        }
    }
    const auto count = static_cast<float>((across.second - across.first) * (down.second - down.first));
    const auto root = [&](std::uint64_t sum) {
        return Color::channel(std::sqrt(static_cast<float>(sum) / count) / 255);
    };
    return {root(sums[0]), root(sums[1]), root(sums[2])};
}

} // namespace

Color mixed(Color from, Color to, float amount) {
    const auto mix = [&](float a, float b) { return Color::channel(std::lerp(a, b, amount) / 255); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

void show_as_half_blocks(const Pixels& picture, CellGrid& grid) {
    const auto [columns, rows] = grid.size();
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const auto half = [&](int which) {
                return mean(picture, share(column, columns, picture.size.width),
                            share(2 * row + which, 2 * rows, picture.size.height));
            };
            const Color top = half(0), bottom = half(1);
            // A blank takes fewer bytes to send, and no font leaves a gap in it.
            grid.put(column, row,
                     top == bottom ? Cell{.style{.background = top}} : Cell{{upper_half}, {top, bottom}});
        }
}

void lay_over(const CellGrid& text, CellGrid& picture) {
    const CellRect both = intersection(text.area(), picture.area());
    for (int row = 0; row < both.height; ++row)
        for (int column = 0; column < both.width; ++column) {
            Cell cell = text.at(column, row);
            const bool bare = cell.style.background == transparent;
            if (cell.width == 0 || (bare && cell.blank())) continue;
            if (column + cell.width > both.width) cell = {.style = cell.style};
            if (const Cell& under = picture.at(column, row); bare)
                cell.style.background =
                    under.blank() ? under.style.background : mixed(under.style.color, under.style.background);
            picture.put(column, row, cell);
        }
}

} // namespace molt
