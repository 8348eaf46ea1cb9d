#pragma once

#include "api/by_name.h"
#include "api/renderables.h"
#include "world/sprites/tile_maps.h"

namespace molt::api {

template <>
struct Class<world::TileMap> : ComponentClass<world::TileMap, &world::Stage::tile_maps> {
    static constexpr std::string_view
        name = "TileMap",
        doc =
            "A grid of tiles, with its top left corner on its actor. It needs a Transform. Columns and rows "
            "count from 0, and tiles from 1; 0 is no tile.";
};

template <>
struct Enum<world::Orientation> {
    static constexpr std::string_view
        name = "TileOrientation",
        doc = "How a tile lies in its cell. Rotations are clockwise, and the diagonal is from the top left.";
    static constexpr std::array<std::string_view, 8> values{"upright",    "flip_x",           "flip_y",
                                                            "rotate_180", "flip_diagonal",    "rotate_90",
                                                            "rotate_270", "flip_antidiagonal"};
};

struct OrientedTile {
    std::optional<int> tile;
    world::Orientation orientation = world::Orientation::Upright;
};

template <>
struct Record<OrientedTile> {
    static constexpr std::string_view name = "OrientedTile", doc = "A tile that is flipped or rotated.";
    static void fields(auto&& field) {
        field("tile", &OrientedTile::tile, "Its number.");
        field("orientation", &OrientedTile::orientation, "\"upright\" by default.");
    }
};

struct CellOptions {
    std::optional<
        std::variant<std::string, std::vector<int>, std::vector<std::string>, std::vector<std::vector<int>>>>
        cells;
    ByName<std::variant<int, OrientedTile>> legend;
    std::optional<int> columns, rows;
};

template <>
struct Record<CellOptions> {
    static constexpr std::string_view name = "CellOptions", doc = "What is in a TileMap's cells.";
    static void fields(auto&& field) {
        field("cells", &CellOptions::cells,
              "Lines of text, in one string or a list; a list of rows of tiles; or with `columns`, one list "
              "of tiles.");
        field("legend", &CellOptions::legend,
              "The tile for each character of the text. A space and a dot are empty unless it has them.");
        field("columns", &CellOptions::columns, "By default, as many as `cells` needs. The rest are empty.");
        field("rows", &CellOptions::rows, "Likewise.");
    }
};

struct TileAnimationOptions {
    std::optional<int> tile;
    std::vector<int> frames;
    double rate = 10;
};

template <>
struct Record<TileAnimationOptions> {
    static constexpr std::string_view name = "TileAnimation",
                                      doc = "Tiles that are shown in turn, in place of one.";
    static void fields(auto&& field) {
        field("frames", &TileAnimationOptions::frames, "The tiles to show.");
        field("tile", &TileAnimationOptions::tile, "The one that they stand in for; the first of them.");
        field("rate", &TileAnimationOptions::rate, "In frames a second; 10.");
    }
};

struct TileMapOptions : CellOptions {
    using Tiles = std::variant<bool, std::vector<int>>;

    std::optional<ImageChoice> image;
    std::optional<int> tile_width, tile_height;
    int margin = 0, spacing = 0;
    std::vector<TileAnimationOptions> animations;
    Tiles solid;
    std::vector<int> one_way;
    std::string layer = "default";
    Color color;
    double opacity = 1, z_index = 0;
    bool visible = true;
};

template <>
struct Record<TileMapOptions> {
    static constexpr std::string_view name = "TileMapOptions", doc = "How a TileMap starts.";
    static void fields(auto&& field) {
        field("image", &TileMapOptions::image,
              "The tile set: a path, which loads in the background, or an Image. Without one, the map only "
              "collides.");
        field("tile_width", &TileMapOptions::tile_width,
              "In the image's pixels, and in units. It must be given.");
        field("tile_height", &TileMapOptions::tile_height, "By default, the same.");
        field("margin", &TileMapOptions::margin, "The pixels above and to the left of the first tile; 0.");
        field("spacing", &TileMapOptions::spacing, "The pixels between tiles; 0.");
        Record<CellOptions>::fields(field);
        field("animations", &TileMapOptions::animations, "For water, flames and the like.");
        field("solid", &TileMapOptions::solid, "The tiles that stop colliders, or true for all.");
        field("one_way", &TileMapOptions::one_way, "The tiles that stop only what comes down onto them.");
        field("layer", &TileMapOptions::layer, "The collision layer of both; \"default\".");
        field("color", &TileMapOptions::color, "Multiplies the image; white.");
        field("opacity", &TileMapOptions::opacity, "From 0 to 1; 1.");
        field("visible", &TileMapOptions::visible, "True by default.");
        field("z_index", &TileMapOptions::z_index, "Higher is in front; 0.");
    }
};

using MaybeOrientation = std::optional<world::Orientation>;

[[nodiscard]] Handle<world::TileMap> make_tile_map(Engine& engine, const TileMapOptions& options);
[[nodiscard]] world::TileCells cells_of(const CellOptions& options, world::TileSolidity solidity);
[[nodiscard]] world::Tile tile_of(int number, MaybeOrientation orientation);
void set_tile(world::TileMap& map, int column, int row, world::Tile tile);
void fill_tiles(world::TileMap& map, const PixelRect& area, world::Tile tile);
[[nodiscard]] std::tuple<std::int64_t, std::int64_t> cell_at(Engine& engine, const world::TileMap& map,
                                                             Point place);

void declare_tile_map_cells(auto& api) {
    using Self = Ref<world::TileMap>;
    api.reads("get(self, column, row) -> tile, orientation",
              "What is in a cell. Beyond the edges, the tile is 0.",
              [](Engine&, Self self, std::int64_t column, std::int64_t row) {
                  const world::Tile tile =
                      self->cells.has(column, row)
                          ? self->cells.row(static_cast<int>(row))[static_cast<std::size_t>(column)]
                          : world::Tile();
                  return std::tuple(int{tile.number}, tile.orientation);
              });
    api.acts("set(self, column, row, tile, orientation)", "Changes a cell, which the map must have.",
             [](Engine&, Self self, int column, int row, int tile, MaybeOrientation orientation) {
                 set_tile(*self, column, row, tile_of(tile, orientation));
             });
    api.acts("fill(self, column, row, columns, rows, tile, orientation)",
             "Changes a rectangle of cells, as far as it lies on the map.",
             [](Engine&, Self self, int column, int row, int columns, int rows, int tile,
                MaybeOrientation orientation) {
                 fill_tiles(*self, {column, row, columns, rows}, tile_of(tile, orientation));
             });
    api.acts("load(self, options)", "Replaces all its cells, and takes their size.",
             [](Engine&, Self self, const CellOptions& options) {
                 self->cells = cells_of(options, self->cells.solidity());
             });
    api.reads("cell_at(self, x, y) -> column, row",
              "The cell that a point of the world is in, which may be beyond the edges.",
              [](Engine& e, Self self, double x, double y) { return cell_at(e, *self, {x, y}); });
    api.reads("cell_center(self, column, row) -> x, y",
              "The centre of a cell, in the world. With 0.5 less of each, its top left corner.",
              [](Engine& e, Self self, double column, double row) {
                  const Point at =
                      e.stage().tile_maps->to_world(*self, {world::within_reach("column", column) + 0.5,
                                                            world::within_reach("row", row) + 0.5});
                  return std::tuple(Number{at.x}, Number{at.y});
              });
    api.property("columns", "How many it has.", [](Engine&, Self self) { return self->cells.size().width; });
    api.property("rows", "Likewise.", [](Engine&, Self self) { return self->cells.size().height; });
    api.property("tile_width", "In its actor's own units.",
                 [](Engine&, Self self) { return self->grid.part.width; });
    api.property("tile_height", "Likewise.", [](Engine&, Self self) { return self->grid.part.height; });
}

void declare_tile_maps(auto& api) {
    using Self = Ref<world::TileMap>;
    api.module("world");
    api.acts("TileMap(options) -> map", "A new TileMap, to add to an actor.",
             [](Engine& e, const TileMapOptions& options) { return make_tile_map(e, options); });

    declare_component<world::TileMap>(api);
    declare_tile_map_cells(api);
    api.property(
        "image", "The latest tile set given. While a new one loads, the old one stays.",
        [](Engine& e, Self self) {
            const bool any = self->picture.shown != 0 || self->picture.wanted != 0;
            return any ? std::optional(choice_of(e, e.stage().pictures->source(self->picture)))
                       : std::nullopt;
        },
        [](Engine& e, Self self, const ImageChoice& image) {
            e.stage().tile_maps->want(self.handle.index, source_of(image));
        });
    api.property(
        "color", "Multiplies the image.", [](Engine&, Self self) { return PlainColor{self->color}; },
        [](Engine&, Self self, Color color) { self->color = color; });
    api.property(
        "opacity", "From 0 to 1.", [](Engine&, Self self) { return Number{self->opacity}; },
        [](Engine&, Self self, double opacity) { self->opacity = from_0_to_1("opacity", opacity); });
    api.property(
        "visible", "False stops its drawing, and nothing else.",
        [](Engine&, Self self) { return self->visible; },
        [](Engine&, Self self, bool visible) { self->visible = visible; });
    api.property(
        "z_index", "Higher is in front. Of equals, the younger actor is.",
        [](Engine&, Self self) { return Number{self->z_index}; },
        [](Engine&, Self self, double z) { self->z_index = z; });
}

} // namespace molt::api
