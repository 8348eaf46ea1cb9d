#pragma once

#include "draw/cells/writing.h"
#include "draw/resource_cache.h"

namespace molt {

struct Settings;
struct Viewport;

/// A part of the grid, in the grid's own cells. It stays where it is when the grid is resized.
struct TermWindow : Resource {
    CellRect area, clip;
};

/// A game's grid of cells, and the windows onto it.
class Term {
public:
    static constexpr Size usual_size{80, 24};
    /// Of a grid, in cells.
    static constexpr int longest_side = 1000;

    /// The grid takes the size of a `terminal`. With none, `usual_size` covers the game's width and height,
    /// and an adaptive game has as many such cells as fit.
    void fit(const Settings& settings, const Viewport& viewport, std::optional<Size> terminal);
    void start_again();

    /// Null until the game has used it.
    [[nodiscard]] const CellGrid* grid() const { return used_ ? &grid_ : nullptr; }
    [[nodiscard]] Size size() const { return size_; }
    /// In game units.
    [[nodiscard]] Vec2 cell_size() const { return cell_size_; }
    /// Where the first cell starts, in game units.
    [[nodiscard]] Vec2 origin() const { return origin_; }

    /// For all of the grid, or for a window of it.
    [[nodiscard]] CellPen pen(const TermWindow* window = nullptr);

    /// The same part of the same parent, which may be null, gives the same window.
    [[nodiscard]] Handle<TermWindow> window(const TermWindow* parent, CellRect part);
    [[nodiscard]] TermWindow* find(Handle<TermWindow> handle) const { return windows_.find(handle); }
    /// See `ResourceCache::age`.
    bool age() {
        return windows_.age([](const TermWindow&) {});
    }

private:
    CellGrid grid_;
    bool used_ = false;
    Size size_ = usual_size;
    Vec2 cell_size_{1, 1}, origin_;
    ResourceCache<TermWindow> windows_;
};

} // namespace molt
