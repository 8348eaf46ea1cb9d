#include "draw/cells/writing.h"

#include "core/utf8.h"
#include "draw/text/characters.h"

#include <ranges>

namespace molt {
namespace {

constexpr int tab_stop = 8;

/// Calls `visit` with each line of `text`, less its ending.
void each_line(std::string_view text, const auto& visit) {
    for (const auto part : std::views::split(text, '\n')) {
        std::string_view line(part.begin(), part.end());
        if (line.ends_with('\r')) line.remove_suffix(1);
        visit(line);
    }
}

/// Calls `visit` with each cell of a line and its column, until it gives false. Returns the columns passed.
int each_cell(std::string_view line, const auto& visit) {
    // Far beyond any grid, and short of overflow.
    constexpr int most_columns = 1 << 29;
    int column = 0;
    for (std::size_t offset = 0; offset < line.size() && column < most_columns;) {
        const bool tab = line[offset] == '\t';
        const Cell cell = next_cell(line, offset);
        if (cell.width == 0) continue;
        for (int copies = tab ? tab_stop - column % tab_stop : 1; copies > 0; --copies, column += cell.width)
            if (!visit(column, cell)) return column;
    }
    return column;
}

} // namespace

Cell next_cell(std::string_view line, std::size_t& offset) {
    Cell cell;
    const char32_t first = next_character(line, offset);
    if (first >= 0x80 && is_ignorable(first)) return {.width = 0};
    std::size_t count = 1;
    if (first == '\t') return cell;
    if (is_control(first) || is_newline(first))
        cell.characters[0] = replacement_character;
    else if (const int columns = columns_of(first); columns == 0)
        cell.characters[count++] = first; // a mark with nothing to sit on gets a space
    else
        cell = {.characters{first}, .width = static_cast<std::uint8_t>(columns)};

    // Joiners and variation selectors are left out, since terminals disagree on the width of what they make.
    for (std::size_t next = offset; next < line.size() && (line[next] & 0x80) != 0; offset = next) {
        const char32_t mark = next_character(line, next);
        if (is_ignorable(mark)) continue;
        if (columns_of(mark) != 0) break;
        if (count < cell.characters.size()) cell.characters.at(count++) = mark;
    }
    return cell;
}

int columns_of(std::string_view text) {
    int widest = 0;
    each_line(text, [&](std::string_view line) {
        widest = std::max(widest, each_cell(line, [](int, const Cell&) { return true; }));
    });
    return widest;
}

std::vector<std::string_view> wrap_cells(std::string_view text, int columns) {
    std::vector<std::string_view> lines;
    each_line(text, [&](std::string_view line) {
        std::size_t offset = 0, after_space = 0;
        for (int used = 0; offset < line.size();) {
            const std::size_t start = offset;
            used += next_cell(line, offset).width;
            if (line[start] == '\t') used += (tab_stop - used % tab_stop) % tab_stop;
            if (line[start] == ' ') after_space = offset;
            if (used <= columns || start == 0) continue;
            const std::size_t end = after_space > 1 ? after_space : start;
            lines.push_back(line.substr(0, after_space > 1 ? end - 1 : end));
            line.remove_prefix(end);
            offset = after_space = 0;
            used = 0;
        }
        lines.push_back(line);
    });
    return lines;
}

CellPen CellPen::inside(CellRect part) const {
    part.x += area_.x;
    part.y += area_.y;
    return {grid_, part, intersection(part, clip_)};
}

const Cell* CellPen::at(int column, int row) const {
    const CellRect place{area_.x + column, area_.y + row, 1, 1};
    return intersection(place, clip_).empty() ? nullptr : &grid_.at(place.x, place.y);
}

std::string CellPen::text() const {
    std::string all;
    for (int row = clip_.y; row < clip_.y + clip_.height; ++row) {
        if (row > clip_.y) all += '\n';
        for (int column = clip_.x; column < clip_.x + clip_.width; ++column)
            all += grid_.at(column, row).text();
        all.erase(all.find_last_not_of(' ') + 1);
    }
    return all;
}

void CellPen::put(int column, int row, Cell cell) const {
    const CellRect shown = intersection({area_.x + column, area_.y + row, cell.width, 1}, clip_);
    if (shown.empty()) return;
    if (shown.width < cell.width) cell = {.style = cell.style};
    if (cell.style.background == transparent) cell.style.background = grid_.paper(shown.x, shown.y);
    grid_.put(shown.x, shown.y, cell);
}

void CellPen::print(int column, int row, std::string_view text, const CellStyle& style, float anchor) const {
    each_line(text, [&](std::string_view line) {
        if (row >= area_.height) return;
        const int left =
            column - (anchor > 0 ? static_cast<int>(static_cast<float>(columns_of(line)) * anchor) : 0);
        each_cell(line, [&](int along, Cell cell) {
            cell.style = style;
            put(left + along, row, cell);
            return left + along < area_.width;
        });
        ++row;
    });
}

void CellPen::box(Border border, const CellStyle& style, std::string_view title) const {
    // By `Border`: the level and upright lines, then the corners in reading order.
    constexpr std::array<std::u32string_view, 6> all_parts{U"─│┌┐└┘", U"═║╔╗╚╝", U"─│╭╮╰╯",
                                                           U"━┃┏┓┗┛", U"-|++++", U"      "};
    const std::u32string_view parts = all_parts.at(static_cast<std::size_t>(border));
    const auto [width, height] = size();
    fill({.style{.background = style.background}});
    inside({0, 0, width, 1}).fill({{parts[0]}, style});
    inside({0, height - 1, width, 1}).fill({{parts[0]}, style});
    inside({0, 0, 1, height}).fill({{parts[1]}, style});
    inside({width - 1, 0, 1, height}).fill({{parts[1]}, style});
    for (std::size_t corner = 0; corner < 4; ++corner)
        put(corner % 2 == 0 ? 0 : width - 1, corner < 2 ? 0 : height - 1, {{parts[2 + corner]}, style});
    if (title.empty()) return;
    const std::string spaced = " " + std::string(title) + " ";
    inside({1, 0, width - 2, 1}).print(std::max((width - 2 - columns_of(spaced)) / 2, 0), 0, spaced, style);
}

} // namespace molt
