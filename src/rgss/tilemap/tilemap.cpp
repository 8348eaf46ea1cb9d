#include "rgss/tilemap/tilemap.h"

#include "rgss/runtime.h"
#include "rgss/scene/painter.h"

#include <climits>

namespace molt::rgss {
namespace {

constexpr int above_flag = 0x10, table_flag = 0x80;
constexpr int above_z = 200;
constexpr int max_priority = 5;
/// The atlas starts afresh once it has this many pictures more than several rounds of animation need.
constexpr std::size_t spare_pictures = 4096;

Ptr<BitmapList> make_list(int version) {
    Ptr<BitmapList> list;
    if (version == 1)
        list = std::make_shared<XpAutotiles>();
    else
        list = std::make_shared<VxBitmaps>();
    list->items.resize(version == 1 ? xp_tileset : std::tuple_size_v<TileSheets>);
    return list;
}

int wrapped(std::int64_t index, int count) {
    if (index >= 0 && index < count) return static_cast<int>(index);
    return static_cast<int>((index % count + count) % count);
}

/// The first cell along an axis that shows from `start` for `length` pixels, and the one after the last. A
/// view that is larger than any screen keeps its middle.
std::pair<std::int64_t, std::int64_t> cells_in(double start, double length, int origin) {
    if (!(length > 0) || !(std::abs(start) + length < 1e15)) return {};
    const double kept = std::min<double>(length, max_image_side),
                 first = start + (length - kept) / 2 + origin;
    return {static_cast<std::int64_t>(std::floor(first / tile_side)),
            static_cast<std::int64_t>(std::ceil((first + kept) / tile_side))};
}

bool is_wall(int tile) {
    return tile >= vx::a3;
}

} // namespace

Ptr<Bitmap>* BitmapList::find(int index) {
    if (items.empty()) throw Failure(Failure::Kind::Type, "this list of bitmaps belongs to no tilemap");
    return index >= 0 && index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

Tilemap::Tilemap(Runtime& runtime)
    : Node(runtime), bitmaps(make_list(runtime.version())), version_(runtime.version()) {}

void Tilemap::copy(const Tilemap& other) {
    start_as(other);
    const auto fields = [](auto& t) {
        return std::tie(t.bitmaps->items, t.tileset, t.map_data, t.flash_data, t.flags, t.ox, t.oy,
                        t.updates_);
    };
    fields(*this) = fields(other);
}

void Tilemap::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(bitmaps.get());
    visit(tileset.get());
    visit(map_data.get());
    visit(flash_data.get());
    visit(flags.get());
}

void Tilemap::release() {
    Node::release();
    placed_ = {};
    atlas_ = {};
}

void Tilemap::refresh_sheets() {
    bool changed = false;
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        const Ptr<Bitmap> none;
        const Ptr<Bitmap>& extra = i == xp_tileset ? tileset : none;
        const Ptr<Bitmap>& bitmap = i < bitmaps->items.size() ? bitmaps->items[i] : extra;
        changed |= watches_[i].changed(bitmap);
        sheets_[i] = bitmap && !bitmap->disposed() ? &bitmap->pixels() : nullptr;
    }
    if (changed || atlas_.size() > spare_pictures + 4 * placed_.size()) atlas_.clear();
}

std::int16_t Tilemap::tile_at(int x, int y, int layer) const {
    const std::array<int, 3>& sizes = map_data->sizes();
    const std::int16_t* tile = map_data->find(wrapped(x, sizes[0]), wrapped(y, sizes[1]), layer);
    return tile ? *tile : std::int16_t{0};
}

int Tilemap::flags_of(int tile) const {
    const std::int16_t* found = flags ? flags->find(tile) : nullptr;
    return found ? *found : 0;
}

bool Tilemap::is_table(int tile) const {
    if (tile < vx::a2 || tile >= vx::a3) return false;
    // VX's are the last column of A2.
    return version_ == 2 ? (tile - vx::a2) / vx::shapes % 8 == 7 : (flags_of(tile) & table_flag) != 0;
}

int Tilemap::shadow_at(int x, int y) const {
    if (version_ == 3) return tile_at(x, y, 3) & 15;
    // VX's maps have no shadows of their own. A wall of two tiles or more shades half of the floor to its
    // right.
    if (x == 0 || y == 0 || !is_wall(tile_at(x - 1, y, 0)) || !is_wall(tile_at(x - 1, y - 1, 0))) return 0;
    const int floor = tile_at(x, y, 0);
    const bool is_floor = (floor >= vx::a5 && floor < vx::a1) || (floor >= vx::a2 && floor < vx::a3);
    return is_floor && !is_table(floor) && !is_table(tile_at(x, y, 1)) ? 0b0101 : 0;
}

void Tilemap::place(const Stack& stack, const Cell& cell, std::int64_t depth, bool flash) {
    if (stack.empty()) return;
    const TileAtlas::Picture& picture = atlas_.picture(stack, sheets_);
    if (!picture.sheet) return;
    placed_.push_back({static_cast<int>(std::clamp<std::int64_t>(z + depth, INT_MIN, INT_MAX)),
                       flash,
                       &picture,
                       {static_cast<float>(cell.left), static_cast<float>(cell.top)}});
}

void Tilemap::place_xp(const Cell& cell) {
    std::array<Stack, max_priority + 1> stacks;
    for (int layer = 0; layer < std::min(map_data->sizes()[2], Stack::most); ++layer) {
        const std::int16_t tile = tile_at(cell.x, cell.y, layer);
        stacks[static_cast<std::size_t>(std::clamp(flags_of(tile), 0, max_priority))].add(
            xp_tile(tile, updates_, sheets_));
    }
    // A tile with a priority stands as far forward as a character that many rows further down.
    for (std::int64_t priority = 0; const Stack& stack : stacks) {
        place(stack, cell, priority == 0 ? 0 : cell.top + (priority + 1) * tile_side);
        ++priority;
    }
}

void Tilemap::place_vx(const Cell& cell) {
    Stack below, above;
    const auto add = [&](int layer) {
        const std::int16_t tile = tile_at(cell.x, cell.y, layer);
        Coat coat = vx_tile(tile, updates_);
        if (is_table(tile)) coat.kind = Coat::Kind::Table;
        (tile < vx::a1 && (flags_of(tile) & above_flag) != 0 ? above : below).add(coat);
    };
    add(0);
    add(1);
    if (const int shadow = shadow_at(cell.x, cell.y); shadow != 0)
        below.add({Coat::Kind::Shadow, 0, static_cast<std::int16_t>(shadow)});
    // Most maps don't loop, so the last row's tables hang nothing over the very top.
    if (cell.top + oy != 0 && !is_wall(tile_at(cell.x, cell.y, 0)))
        for (const int layer : {0, 1})
            if (const std::int16_t behind = tile_at(cell.x, cell.y - 1, layer); is_table(behind))
                below.add({Coat::Kind::TableLegs, 0, behind});
    add(2);
    place(below, cell, 0);
    place(above, cell, above_z);
}

void Tilemap::add_layers(std::vector<Layer>& layers, const Rect& area) {
    refresh_sheets();
    placed_.clear();
    if (!map_data || !map_data->find(0, 0, 0)) return;

    const auto [first_column, end_column] = cells_in(area.x, area.width, ox);
    const auto [first_row, end_row] = cells_in(area.y, area.height, oy);
    for (std::int64_t row = first_row; row < end_row; ++row)
        for (std::int64_t column = first_column; column < end_column; ++column) {
            const Cell cell{wrapped(column, map_data->sizes()[0]), wrapped(row, map_data->sizes()[1]),
                            column * tile_side - ox, row * tile_side - oy};
            if (version_ == 1)
                place_xp(cell);
            else
                place_vx(cell);
            if (const std::int16_t* color = flash_data ? flash_data->find(cell.x, cell.y) : nullptr;
                color && *color != 0) {
                Stack flash;
                flash.add({Coat::Kind::Flash, 0, *color});
                place(flash, cell, 0, true);
            }
        }

    // What is at one depth never overlaps, flashes aside, so it can go page by page.
    std::ranges::sort(placed_, {}, [](const Placed& placed) {
        return std::tuple(placed.z, placed.flash, placed.picture->sheet.get());
    });
    for (std::size_t i = 0; i < placed_.size(); ++i)
        if (i == 0 || placed_[i].z != placed_[i - 1].z)
            layers.push_back({.z = placed_[i].z, .which = static_cast<int>(i)});
}

void Tilemap::draw(Painter& painter, int which) {
    const float pulse = std::abs(static_cast<float>(updates_ % 32) / 16 - 1);
    const Look plain,
        flash{.opacity = (version_ == 1 ? 60.f : 120.f) / 255 * (2 - pulse), .blend = BlendType::Add};
    const auto first = static_cast<std::size_t>(which);
    for (std::size_t i = first; i < placed_.size() && placed_[i].z == placed_[first].z; ++i) {
        const Placed& placed = placed_[i];
        painter.draw(placed.picture->sheet, placed.picture->place,
                     {placed.at.x, placed.at.y, tile_side, tile_side}, placed.flash ? flash : plain);
    }
}

} // namespace molt::rgss
