#include "api/tile_maps.h"

#include "api/sheet_grids.h"
#include "core/utf8.h"

namespace molt::api {
namespace {

using Row = std::vector<world::Tile>;

/// Turns lines of text into tiles.
class Legend {
public:
    explicit Legend(const CellOptions& options) {
        for (const auto& [key, choice] : options.legend) {
            std::size_t end = 0;
            const char32_t character = key.empty() ? 0 : next_character(key, end);
            if (key.empty() || end != key.size())
                fail("each key of the legend must be one character, and \"{}\" isn't", key);
            const OrientedTile entry =
                choice.index() == 0 ? OrientedTile{std::get<int>(choice)} : std::get<OrientedTile>(choice);
            if (!entry.tile) fail("the legend's \"{}\" needs a tile", key);
            tiles_[character] = {part_number(fmt("the legend's \"{}\"", key), *entry.tile, 0),
                                 entry.orientation};
        }
    }

    void read_line(std::string_view line, std::vector<Row>& rows) const {
        if (line.ends_with('\r')) line.remove_suffix(1);
        Row& row = rows.emplace_back();
        for (std::size_t end = 0; end < line.size();) {
            const std::size_t start = end;
            const auto found = tiles_.find(next_character(line, end));
            if (found == tiles_.end())
                fail("the legend has no \"{}\", which is in column {} of row {}; give it a tile, or 0 for "
                     "none",
                     line.substr(start, end - start), row.size(), rows.size() - 1);
            row.push_back(found->second);
        }
    }

private:
    std::map<char32_t, world::Tile> tiles_{{U' ', {}}, {U'.', {}}};
};

Row row_of(std::span<const int> numbers) {
    Row row;
    row.reserve(numbers.size());
    for (const int number : numbers) row.push_back(tile_of(number, {}));
    return row;
}

std::vector<Row> rows_of(const CellOptions& options) {
    const Legend legend(options);
    std::vector<Row> rows;
    if (!options.cells) return rows;
    if (const auto* text = std::get_if<std::string>(&*options.cells)) {
        for (std::size_t start = 0, end = 0; start < text->size(); start = end + 1) {
            end = std::min(text->find('\n', start), text->size());
            legend.read_line(std::string_view(*text).substr(start, end - start), rows);
        }
    } else if (const auto* lines = std::get_if<std::vector<std::string>>(&*options.cells)) {
        for (const std::string& line : *lines) legend.read_line(line, rows);
    } else if (const auto* lists = std::get_if<std::vector<std::vector<int>>>(&*options.cells)) {
        for (const std::vector<int>& list : *lists) rows.push_back(row_of(list));
    } else if (const std::span all = std::get<std::vector<int>>(*options.cells); !all.empty()) {
        if (options.columns.value_or(0) <= 0)
            fail("one list of cells needs `columns`, to say where rows end");
        const auto width = static_cast<std::size_t>(options.columns.value_or(1));
        if (all.size() % width != 0) fail("{} cells don't make whole rows of {}", all.size(), width);
        for (std::size_t start = 0; start < all.size(); start += width)
            rows.push_back(row_of(all.subspan(start, width)));
    }
    return rows;
}

std::int64_t side(std::string_view name, std::optional<int> given, std::size_t needed) {
    if (given && std::cmp_less(*given, needed)) fail("{} must be at least {}, not {}", name, needed, *given);
    return given ? *given : static_cast<std::int64_t>(needed);
}

world::TileSolidity solidity_of(const TileMapOptions& options) {
    using Cell = decltype(world::TileSolidity::others);
    world::TileSolidity solidity;
    const auto mark = [&](std::string_view name, std::span<const int> tiles, Cell cell) {
        for (const int tile : tiles) {
            const std::size_t number = part_number(name, tile, 1);
            if (number >= solidity.by_number.size()) solidity.by_number.resize(number + 1, solidity.others);
            solidity.by_number[number] = cell;
        }
    };
    if (const auto* tiles = std::get_if<std::vector<int>>(&options.solid))
        mark("a solid tile", *tiles, Cell::Solid);
    else if (std::get<bool>(options.solid))
        solidity.others = Cell::Solid;
    mark("a one-way tile", options.one_way, Cell::OneWay);
    return solidity;
}

world::TileAnimation animation_of(const TileAnimationOptions& options) {
    if (options.frames.empty()) fail("a tile's animation needs frames, as in {{ frames = {{ 5, 6, 7 }} }}");
    world::TileAnimation animation{
        part_number("an animated tile", options.tile.value_or(options.frames.front()), 1),
        {},
        frame_rate("a tile's rate", options.rate)};
    for (const int frame : options.frames) animation.frames.push_back(part_number("a frame", frame, 0));
    return animation;
}

} // namespace

world::Tile tile_of(int number, MaybeOrientation orientation) {
    return {part_number("a tile", number, 0), orientation.value_or(world::Orientation::Upright)};
}

world::TileCells cells_of(const CellOptions& options, world::TileSolidity solidity) {
    if (!options.cells && !(options.columns && options.rows))
        fail("a map needs `cells`, or `columns` and `rows`");
    const std::vector<Row> rows = rows_of(options);
    std::size_t widest = 0;
    for (const Row& row : rows) widest = std::max(widest, row.size());
    const std::int64_t columns = side("columns", options.columns, widest);
    world::TileCells cells(columns, side("rows", options.rows, rows.size()), std::move(solidity));
    for (std::size_t y = 0; y < rows.size(); ++y)
        for (std::size_t x = 0; x < rows[y].size(); ++x)
            cells.set(static_cast<int>(x), static_cast<int>(y), rows[y][x]);
    return cells;
}

Handle<world::TileMap> make_tile_map(Engine& engine, const TileMapOptions& options) {
    const std::optional image = options.image ? std::optional(source_of(*options.image)) : std::nullopt;
    world::TileMap map;
    map.grid = sheet_grid("tile", options.tile_width, options.tile_height, options.margin, options.spacing);
    for (const TileAnimationOptions& animation : options.animations)
        map.animations.push_back(animation_of(animation));
    map.layer = options.layer;
    map.color = options.color;
    map.opacity = from_0_to_1("opacity", options.opacity);
    map.z_index = options.z_index;
    map.visible = options.visible;
    map.cells = cells_of(options, solidity_of(options));
    const Handle<world::TileMap> made = engine.stage().tile_maps->make(std::move(map));
    if (image) engine.stage().tile_maps->want(made.index, *image);
    return made;
}

void set_tile(world::TileMap& map, int column, int row, world::Tile tile) {
    if (!map.cells.has(column, row))
        fail("{}, {} is outside the map, which is {}×{} and counts from 0", column, row,
             map.cells.size().width, map.cells.size().height);
    map.cells.set(column, row, tile);
}

void fill_tiles(world::TileMap& map, const PixelRect& area, world::Tile tile) {
    not_negative("columns", area.width);
    not_negative("rows", area.height);
    map.cells.fill(area, tile);
}

std::tuple<std::int64_t, std::int64_t> cell_at(Engine& engine, const world::TileMap& map, Point place) {
    const Point cell = engine.stage().tile_maps->to_cells(
        map, {world::within_reach("x", place.x), world::within_reach("y", place.y)});
    return {static_cast<std::int64_t>(std::floor(cell.x)), static_cast<std::int64_t>(std::floor(cell.y))};
}

} // namespace molt::api
