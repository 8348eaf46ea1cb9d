#include "world/sprites/tile_drawing.h"

#include "draw/canvas.h"

namespace molt::world {
namespace {

/// In clip space. Tiles that reach further couldn't be placed, and are left out.
constexpr double furthest = 1e30;

Point transformed(const Affine& affine, Point vector) {
    return Point::of(affine.x_axis) * vector.x + Point::of(affine.y_axis) * vector.y;
}

/// From `first` up to `end`.
struct Run {
    int first = 0, end = 0;

    [[nodiscard]] bool empty() const { return first >= end; }
    /// Those of them between `low` and `high`, which may be any numbers.
    [[nodiscard]] Run between(double low, double high) const {
        if (!(low < end && high >= first)) return {};
        return {static_cast<int>(std::ceil(std::max<double>(low, first))),
                static_cast<int>(std::floor(std::min<double>(high, end - 1))) + 1};
    }
    /// Those, i, for which `start + i * step` is no further than `reach` from 0.
    [[nodiscard]] Run near_zero(double start, double step, double reach) const {
        if (step == 0) return std::abs(start) <= reach ? *this : Run();
        const double middle = -start / step, half = reach / std::abs(step);
        return between(middle - half, middle + half);
    }
};

/// How a map lies on the target, in pixels. It is counted in blocks: a cell, or as many as make up a pixel.
class Layout {
public:
    Layout(const Canvas& canvas, const View& view, const Pose& pose, Size tile, Size cells) : cells_(cells) {
        const Affine to_pixels = canvas.transform() * view.to_screen;
        origin = transformed(to_pixels, pose.origin - view.centre) + Point::of(to_pixels.origin);
        across = transformed(to_pixels, Point::of(pose.x_axis) * tile.width);
        down = transformed(to_pixels, Point::of(pose.y_axis) * tile.height);
        for (; length(across) < 1 && block.width < cells.width; block.width *= 2) across = across * 2;
        for (; length(down) < 1 && block.height < cells.height; block.height *= 2) down = down * 2;

        const PixelRect& clip = canvas.clip_area();
        const Point half{clip.width / 2.0, clip.height / 2.0};
        first_centre_ = origin + (across + down) * 0.5 - Point{clip.x + half.x, clip.y + half.y};
        reach_ =
            half + Point{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)} * 0.5;
        reach_ = reach_ + Point{1, 1};
    }

    Point origin, across, down;
    Size block{1, 1};

    /// All that have any block in sight.
    [[nodiscard]] Run columns() const { return in_sight(all_columns(), across, down); }
    [[nodiscard]] Run rows() const { return in_sight(all_rows(), down, across); }
    /// Those of `columns` that are in sight in one row.
    [[nodiscard]] Run in_row(int row, Run columns) const {
        const Point start = first_centre_ + down * row;
        columns = columns.near_zero(start.x, across.x, reach_.x);
        return columns.empty() ? columns : columns.near_zero(start.y, across.y, reach_.y);
    }

private:
    [[nodiscard]] Run all_columns() const { return {0, (cells_.width + block.width - 1) / block.width}; }
    [[nodiscard]] Run all_rows() const { return {0, (cells_.height + block.height - 1) / block.height}; }

    /// Of the lines of blocks that run `along`, and lie a `step` apart.
    [[nodiscard]] Run in_sight(Run lines, Point step, Point along) const {
        if (cross(step, along) == 0) return {};
        return lines.near_zero(cross(first_centre_, along), cross(step, along),
                               reach_.x * std::abs(along.y) + reach_.y * std::abs(along.x));
    }

    Size cells_;
    Point first_centre_; ///< From the middle of the clip.
    Point reach_;        ///< A block whose centre is further than this from that middle can't be seen.
};

/// The corners of the blocks in sight, in clip space.
///
/// The shader works out a quad's fourth corner from the others, and a rounding there would open a crack
/// beside the next quad. So each corner is a column's part plus a row's, both multiples of a power of two
/// that is coarse enough for all the sums to be exact.
class Lattice {
public:
    Lattice(const Layout& layout, Run columns, Run rows, const Affine& to_clip, float nudge)
        : columns_(columns), rows_(rows) {
        const Point across = transformed(to_clip, layout.across), down = transformed(to_clip, layout.down);
        const Point corner = layout.origin + layout.across * columns.first + layout.down * rows.first;
        const Point start = transformed(to_clip, corner - Point{nudge, nudge}) + Point::of(to_clip.origin);
        const int width = columns.end - columns.first, height = rows.end - rows.first;
        const double extent = length(start) + length(across) * width + length(down) * height;
        if (!(extent < furthest)) return;

        const double grain = std::ldexp(1.0, std::ilogb(std::max(extent, 1.0)) - 22);
        const auto snapped = [grain](Point p) {
            return Point{std::round(p.x / grain) * grain, std::round(p.y / grain) * grain}.floats();
        };
        for (int i = 0; i <= width; ++i) of_columns_.push_back(snapped(start + across * i));
        for (int i = 0; i <= height; ++i) of_rows_.push_back(snapped(down * i));
    }

    [[nodiscard]] bool empty() const { return of_columns_.empty(); }
    [[nodiscard]] Vec2 corner(int column, int row) const {
        return of_columns_[static_cast<std::size_t>(column - columns_.first)] +
               of_rows_[static_cast<std::size_t>(row - rows_.first)];
    }

    /// Where the top left, top right and bottom left of a tile's picture go.
    [[nodiscard]] std::array<Vec2, 3> place(int column, int row, Orientation orientation) const {
        if (orientation == Orientation::Upright) [[likely]]
            return {corner(column, row), corner(column + 1, row), corner(column, row + 1)};
        const auto bits = static_cast<int>(orientation);
        const int x = bits & 1, y = bits >> 1 & 1;
        const Vec2 beside = corner(column + 1 - x, row + y), below = corner(column + x, row + 1 - y);
        return {corner(column + x, row + y), bits & 4 ? below : beside, bits & 4 ? beside : below};
    }

private:
    Run columns_, rows_;
    std::vector<Vec2> of_columns_, of_rows_;
};

/// Each tile's texture coordinates. They take in whole texels only, since an SVG's may straddle two tiles.
class Cutter {
public:
    Cutter(const SheetGrid& grid, const Image& image, Size texels) {
        const Size count = grid.count(image.area);
        const auto edges = [](int start, int size, float side, float from, float to, int texture) {
            constexpr double slack = 0.01;
            const double scale = double{to - from} * texture / side,
                         first = double{from} * texture + start * scale;
            const double low = std::ceil(first - slack), high = std::floor(first + size * scale + slack);
            return Point{std::min(low, high - 1) / texture, high / texture}.floats();
        };
        const auto [left, top, right, bottom] = image.uv;
        for (int i = 0; i < count.width; ++i)
            columns_.push_back(
                edges(grid.at(i, 0).x, grid.part.width, image.area.width, left, right, texels.width));
        for (int i = 0; i < count.height; ++i)
            rows_.push_back(
                edges(grid.at(0, i).y, grid.part.height, image.area.height, top, bottom, texels.height));
    }

    [[nodiscard]] bool has(std::uint32_t number) const { return number <= columns_.size() * rows_.size(); }
    [[nodiscard]] std::array<float, 4> uv(std::uint32_t number) const {
        const auto width = static_cast<std::uint32_t>(columns_.size());
        const Vec2 across = columns_[(number - 1) % width], down = rows_[(number - 1) / width];
        return {across.x, down.x, across.y, down.y};
    }

private:
    std::vector<Vec2> columns_, rows_; ///< Where each starts and ends.
};

/// For an SVG: the scale at which a tile is a whole number of texels, and no fewer than its pixels.
float raster_scale(Point block_side, int cells, int tile_side) {
    constexpr double slack = 0.01, most = 1 << 16;
    return static_cast<float>(std::clamp(std::ceil(length(block_side) / cells - slack), 1.0, most) /
                              tile_side);
}

} // namespace

int draw_tiles(Canvas& canvas, const Images& images, const View& view, const Pose& pose,
               const TileLayer& layer) {
    const Size tile_size = layer.grid.part;
    const Layout layout(canvas, view, pose, tile_size, layer.cells.size());
    const Run columns = layout.columns(), rows = layout.rows();
    if (columns.empty() || rows.empty() || layer.color.a == 0) return 0;

    const gpu::Filter filter = layer.image.vector ? gpu::Filter::Linear : canvas.filter();
    const Lattice lattice(layout, columns, rows, canvas.pixels_to_clip(),
                          filter == gpu::Filter::Nearest ? Images::tie_break : 0);
    if (lattice.empty()) return 0;
    const std::shared_ptr<Sheet>& sheet =
        images.sheet_at(layer.image, {raster_scale(layout.across, layout.block.width, tile_size.width),
                                      raster_scale(layout.down, layout.block.height, tile_size.height)});
    const Cutter cutter(layer.grid, layer.image, sheet->size());

    int missing = 0;
    for (int row = rows.first; row < rows.end; ++row) {
        const Run run = layout.in_row(row, columns);
        if (run.empty()) continue;
        const std::span<const Tile> tiles = layer.cells.row(row * layout.block.height);
        Quad* const first =
            canvas.list().reserve(static_cast<std::size_t>(run.end - run.first), sheet, filter);
        Quad* quad = first;
        for (int column = run.first; column < run.end; ++column) {
            auto [number, orientation] =
                tiles[static_cast<std::size_t>(column) * static_cast<std::size_t>(layout.block.width)];
            if (number < layer.stand_ins.size()) number = layer.stand_ins[number];
            if (number == 0) continue;
            if (cutter.has(number)) [[likely]]
                *quad++ = {lattice.place(column, row, orientation), cutter.uv(number), layer.color,
                           Quad::Kind::Region};
            else
                missing = number;
        }
        canvas.list().keep(static_cast<std::size_t>(quad - first), Quad::Kind::Region);
    }
    return missing;
}

} // namespace molt::world
