#pragma once

#include "world/collision/cells.h"
#include "world/collision/tree.h"

namespace molt::world::collision {

/// A part of one of the field's lists.
struct Range {
    Index first = 0, count = 0;
};

/// A collider, for one step. Its places are of its centre.
struct Piece {
    Shape shape;
    Point from, to; ///< Where it was, and where it would go.
    Point at;       ///< Where it has got to.
    Layers layer = 1, mask = all_layers;
    bool solid = false, fixed = false, one_way = false;
    bool listens = false; ///< Its touches are wanted.
    bool placed = false;  ///< It has just been put at `from`, which may be inside anything.
    bool drops = false;   ///< Through one-way platforms.
    bool crushed = false; ///< It is in something fixed, and found no way out.
    Index rides = none;   ///< The piece that carries it.
    Range turns;          ///< Where its way bent.
    Range blocks;         ///< What stopped its own move.

    /// Whether solids stop it.
    [[nodiscard]] bool mover() const { return solid && !fixed; }
    [[nodiscard]] Filter filter() const {
        return {layer, mask, static_cast<std::uint8_t>(Filter::Any | (solid ? Filter::Solid : 0)),
                static_cast<std::uint8_t>((listens ? Filter::Any : 0) | (mover() ? Filter::Solid : 0))};
    }
};

struct Map {
    TileGrid grid;
    Layers layer = 1;
};

/// Two things that met in a step.
struct Touch {
    Index a = 0, b = 0; ///< `b` may be a map's.
    Point normal;       ///< From `b` to `a`.
    Point point;
    double depth = 0;     ///< At the step's end.
    double time = 0;      ///< How far through the step they met, from 0 to 1.
    bool parting = false; ///< They began the step together, and only moved apart.
};

/// All that collides in a step. It knows nothing of actors: fill `pieces` and `maps`, then call `begin`,
/// `move_solids` and `find_touches`. A piece is named by its index, and maps are numbered on from the last.
/// Lower numbers go first, and win ties.
class Field {
public:
    static constexpr std::size_t most_pairs = 1'000'000;

    std::vector<Piece> pieces;
    std::vector<Map> maps;

    /// Like all that follow, it throws if there are more than `most_pairs` to look at.
    void begin();
    /// Takes each mover as far as it can go. Fixed solids move first, and push or carry the others.
    void move_solids();
    /// For a piece that has been taken along by another.
    void relocate(Index piece, Point at);
    /// One for each pair in which either listens, by `a` and then `b`, where `a` is less.
    [[nodiscard]] std::span<const Touch> find_touches();

    [[nodiscard]] std::span<const Touch> blocks_of(const Piece& piece) const {
        return std::span(blocks_).subspan(piece.blocks.first, piece.blocks.count);
    }

private:
    friend class Mover;

    /// Of a list of the solids near a mover.
    struct Neighbour {
        Index piece = none, next = none;
    };

    void note_pairs_from(std::size_t first);
    /// Finds the new pairs if a piece leaves the bounds that it had.
    void widen(Index piece, const Bounds& more);
    [[nodiscard]] std::span<const Point> turns_of(const Piece& piece) const {
        return std::span(turns_).subspan(piece.turns.first, piece.turns.count);
    }

    Tree tree_;
    std::vector<Tree::Item> items_;
    std::vector<Tree::Pair> pairs_;
    std::vector<Neighbour> neighbours_;
    std::vector<Index> first_neighbours_, movers_;
    std::vector<Point> turns_, shoves_;
    std::vector<Touch> blocks_, touches_;
    bool walls_move_ = false;
};

} // namespace molt::world::collision
