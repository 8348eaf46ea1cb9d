#pragma once

#include "rgss/bitmap/watch.h"
#include "rgss/scene/node.h"
#include "rgss/table.h"
#include "rgss/tilemap/atlas.h"

namespace molt::rgss {

/// A tilemap's row of bitmaps. One that a script makes for itself is empty, and of no use.
struct BitmapList : Object {
    std::vector<Ptr<Bitmap>> items;

    /// Null outside. Throws if it is empty.
    [[nodiscard]] Ptr<Bitmap>* find(int index);

    void each_held(Visit visit) const override {
        for (const Ptr<Bitmap>& item : items) visit(item.get());
    }
};
struct XpAutotiles final : BitmapList {};
struct VxBitmaps final : BitmapList {};

/// A map of tiles, which repeats in all directions. Each drawing reads the cells in view afresh, so its
/// tables can be changed in place, and their size costs nothing.
class Tilemap final : public Node {
public:
    explicit Tilemap(Runtime& runtime);

    const Ptr<BitmapList> bitmaps; ///< Of its version's kind.
    Ptr<Bitmap> tileset;           ///< Only XP's.
    Ptr<Table> map_data, flash_data;
    Ptr<Table> flags; ///< For each tile's number: XP's priorities, VX's passages or VX Ace's flags.
    int ox = 0, oy = 0;

    /// For `initialize_copy`. The two share their bitmaps and tables.
    void copy(const Tilemap& other);
    /// Moves the autotiles and flashes on by a frame.
    void update() { ++updates_; }

    void add_layers(std::vector<Layer>& layers, const Rect& area) override;
    void draw(Painter& painter, int which) override;
    void each_held(Visit visit) const override;

protected:
    void release() override;

private:
    /// A picture to draw, as `add_layers` found it.
    struct Placed {
        int z = 0;
        bool flash = false;
        const TileAtlas::Picture* picture = nullptr;
        Vec2 at;
    };
    /// A cell of the map, and its top left corner in the viewport.
    struct Cell {
        int x = 0, y = 0;
        std::int64_t left = 0, top = 0;
    };

    void refresh_sheets();
    /// Wraps round the map.
    [[nodiscard]] std::int16_t tile_at(int x, int y, int layer) const;
    [[nodiscard]] int flags_of(int tile) const;
    [[nodiscard]] bool is_table(int tile) const;
    [[nodiscard]] int shadow_at(int x, int y) const;
    void place(const Stack& stack, const Cell& cell, std::int64_t depth, bool flash = false);
    void place_xp(const Cell& cell);
    void place_vx(const Cell& cell);

    int version_;
    std::uint32_t updates_ = 0;
    TileSheets sheets_{};
    std::array<BitmapWatch, std::tuple_size_v<TileSheets>> watches_;
    TileAtlas atlas_;
    std::vector<Placed> placed_; ///< By depth. A layer's `which` is the index of its first.
};

} // namespace molt::rgss
