#include "world/collision/field.h"

#include "world/collision/touches.h"

#include <catch2/catch_test_macros.hpp>

#include <random>
#include <set>

using namespace molt;
using namespace molt::world;
using namespace molt::world::collision;

namespace {

using Pairs = std::set<std::pair<Index, Index>>;

/// The standard distributions differ between libraries.
class Dice {
public:
    explicit Dice(unsigned seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(bits_()) / 0x1p32);
    }
    int below(int limit) { return static_cast<int>(between(0, limit)); }
    /// Half are whole, so that edges often line up exactly.
    double size(double low, double high) {
        return below(2) ? std::ceil(between(low, high)) : between(low, high);
    }
    Point point(double reach) { return {size(-reach, reach), size(-reach, reach)}; }
    Shape shape(double most) {
        return below(2) ? Shape{{}, size(0.2, most)} : Shape{{size(0.2, most), size(0.2, most)}};
    }

private:
    std::mt19937 bits_;
};

/// How far apart two shapes are, or less than 0 by their overlap. It shares no code with the engine's.
double gap(const Shape& a, Point a_at, const Shape& b, Point b_at) {
    const double x = std::abs(a_at.x - b_at.x) - a.half.x - b.half.x,
                 y = std::abs(a_at.y - b_at.y) - a.half.y - b.half.y;
    return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) + std::min(std::max(x, y), 0.0) - a.radius -
           b.radius;
}

/// The least gap while both go straight. It is convex in time, so thirds close in on it.
double least_gap(const Piece& a, const Piece& b) {
    const auto at = [&](double time) {
        return gap(a.shape, a.from + (a.to - a.from) * time, b.shape, b.from + (b.to - b.from) * time);
    };
    double low = 0, high = 1;
    for (int i = 0; i < 60; ++i) {
        const double third = (high - low) / 3;
        if (at(low + third) < at(high - third))
            high -= third;
        else
            low += third;
    }
    return at(low);
}

Piece wall(Shape shape, Point at) {
    return {.shape = shape, .from = at, .to = at, .at = at, .solid = true, .fixed = true};
}

/// Random cells inside a solid rim, from -100 to 100 about `centre`.
struct Room {
    static constexpr int side = 20;

    Room(Dice& dice, Point centre) {
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column) {
                const bool solid = row % (side - 1) == 0 || column % (side - 1) == 0 || dice.below(9) == 0;
                cells.push_back(solid ? TileGrid::Cell::Solid : TileGrid::Cell::Empty);
                if (solid)
                    boxes.push_back(wall({{5, 5}}, centre + Point{column * 10 - 95.0, row * 10 - 95.0}));
            }
        grid = {.x = centre.x - 100,
                .y = centre.y - 100,
                .cell_width = 10,
                .cell_height = 10,
                .columns = side,
                .rows = side,
                .cells = cells};
    }

    std::vector<TileGrid::Cell> cells;
    std::vector<Piece> boxes;
    TileGrid grid;
};

double clearance(const Piece& piece, std::span<const Piece> others) {
    double least = HUGE_VAL;
    for (const Piece& other : others)
        if (&other != &piece) least = std::min(least, gap(piece.shape, piece.at, other.shape, other.at));
    return least;
}

} // namespace

TEST_CASE("the broad phase finds the pairs that brute force does") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        std::vector<Tree::Item> items(dice.below(500));
        for (Tree::Item& item : items) {
            // Heaps on one spot, far outliers and giants.
            const double reach =
                std::array{0.0, 200.0, 200.0, 200.0, 1e3, seed % 2 ? 1e12 : 1e3}.at(dice.below(6));
            item.bounds = Bounds::around(dice.point(reach), dice.shape(dice.below(50) ? 10 : 500).extent());
            item.filter = {Layers{1} << dice.below(4) * 21,
                           dice.below(2) ? all_layers : Layers{1} << dice.below(4) * 21};
        }
        Pairs wanted;
        for (Index a = 0; a < items.size(); ++a)
            for (Index b = a + 1; b < items.size(); ++b) {
                const Tree::Item &one = items[a], &other = items[b];
                if (gap({(one.bounds.high - one.bounds.low) * 0.5}, (one.bounds.high + one.bounds.low) * 0.5,
                        {(other.bounds.high - other.bounds.low) * 0.5},
                        (other.bounds.high + other.bounds.low) * 0.5) <= 0 &&
                    (one.filter.layer & other.filter.mask) && (other.filter.layer & one.filter.mask))
                    wanted.emplace(a, b);
            }

        Tree tree;
        tree.build(items);
        std::vector<Tree::Pair> pairs;
        tree.find_pairs(pairs, Field::most_pairs);
        Pairs found;
        for (const auto [a, b] : pairs) found.emplace(a, b);
        REQUIRE(found.size() == pairs.size());
        REQUIRE(found == wanted);
    }
}

TEST_CASE("triggers touch just when they overlap at some moment of the step") {
    std::size_t passed_through = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        Field field;
        for (int i = 0; i < 60; ++i) {
            const Point from = dice.point(100);
            field.pieces.push_back({.shape = dice.shape(8),
                                    .from = from,
                                    .to = from + dice.point(dice.below(3) * 150),
                                    .listens = true});
        }
        field.begin();
        field.move_solids();
        Pairs found;
        for (const Touch& touch : field.find_touches()) {
            found.emplace(touch.a, touch.b);
            passed_through += touch.depth == 0 && !touch.parting;
        }
        for (Index a = 0; a < field.pieces.size(); ++a)
            for (Index b = a + 1; b < field.pieces.size(); ++b) {
                const double least = least_gap(field.pieces[a], field.pieces[b]);
                CAPTURE(seed, a, b, least);
                if (least < -1e-5 || least > -1e-7) REQUIRE(found.contains({a, b}) == (least < -1e-5));
            }
    }
    CHECK(passed_through > 1000);
}

TEST_CASE("no solid ends inside anything, or outside a closed room") {
    std::size_t blocks = 0;
    for (unsigned seed = 0; seed < 90; ++seed) {
        Dice dice(seed);
        const Point centre = seed % 3 == 2 ? Point{1e7 + 0.1, -3e6} : Point();
        const Room room(dice, centre);
        Field field;
        if (seed % 2)
            field.maps.push_back({room.grid});
        else
            field.pieces = room.boxes;
        for (int i = 0; i < 8; ++i) field.pieces.push_back(wall(dice.shape(12), centre + dice.point(90)));
        for (int i = 0; i < 80; ++i) {
            const Piece mover{.shape = dice.shape(5), .at = centre + dice.point(85), .solid = true};
            if (std::min(clearance(mover, field.pieces), clearance(mover, room.boxes)) >= 0)
                field.pieces.push_back(mover);
        }

        for (int step = 0; step < 60; ++step) {
            for (Piece& piece : field.pieces) {
                piece.from = piece.to = piece.at;
                if (piece.mover())
                    piece.to = piece.at + dice.point(std::array{0.0, 3.0, 30.0, 1e5}.at(dice.below(4)));
            }
            field.begin();
            field.move_solids();
            for (const Piece& piece : field.pieces) {
                if (!piece.mover()) continue;
                CAPTURE(seed, step, piece.from.x, piece.from.y, piece.to.x, piece.to.y);
                blocks += piece.blocks.count;
                REQUIRE(std::min(clearance(piece, field.pieces), clearance(piece, room.boxes)) > -1e-5);
                REQUIRE(std::max(std::abs(piece.at.x - centre.x), std::abs(piece.at.y - centre.y)) < 90);
                REQUIRE(length(piece.at - piece.from) <= length(piece.to - piece.from) + 1e-4);
                REQUIRE(!piece.crushed);
            }
        }
    }
    CHECK(blocks > 10'000);
}

TEST_CASE("a solid that is put inside walls gets out in one step") {
    for (unsigned seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Room room(dice, {});
        Field field;
        if (seed % 2)
            field.maps.push_back({room.grid});
        else
            field.pieces = room.boxes;
        const Point at = dice.point(100);
        field.pieces.push_back({.shape = dice.shape(9), .from = at, .to = at, .solid = true, .placed = true});
        field.begin();
        field.move_solids();
        REQUIRE(clearance(field.pieces.back(), room.boxes) > -1e-5);
        REQUIRE(!field.pieces.back().crushed);
    }
}

TEST_CASE("rays and triggers meet a tile map as they do its boxes") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Dice dice(seed);
        const Room room(dice, {});
        for (int i = 0; i < 100; ++i) {
            CAPTURE(seed, i);
            const Point from{dice.between(-150, 150), dice.between(-150, 150)},
                to = from + dice.point(i % 2 ? 20 : 300);
            const Piece trigger{.shape = dice.shape(6), .from = from, .to = to, .at = to};
            double least = HUGE_VAL, first = HUGE_VAL;
            for (const Piece& box : room.boxes) {
                least = std::min(least, least_gap(trigger, box));
                if (const std::optional<Hit> hit = cast(box.shape, from - box.at, to - from))
                    first = std::min(first, hit->time);
            }
            if (std::abs(least) > 1e-5) REQUIRE(touch(trigger, room.grid).has_value() == (least < 0));

            if (clearance({.at = from}, room.boxes) < 0) continue;
            const std::optional<Hit> hit = cast_ray(room.grid, from, to - from);
            REQUIRE(hit.has_value() == (first <= 1));
            if (hit) REQUIRE(std::abs(hit->time - first) < 1e-9);
        }
    }
}

TEST_CASE("a solid slides along a floor of many parts without catching") {
    for (const Shape shape : {Shape{{3, 4}}, Shape{{}, 4}})
        for (const double y : {0.0, 0.1, 123456.789}) {
            Field field;
            for (int i = 0; i < 100; ++i) field.pieces.push_back(wall({{0.35, 1}}, {i * 0.7, y + 5}));
            field.pieces.push_back({.shape = shape, .at = {0, y}, .solid = true});
            Piece& piece = field.pieces.back();
            for (int step = 0; step < 200; ++step) {
                piece.from = piece.at;
                piece.to = piece.at + Point{0.3, 0.14};
                field.begin();
                field.move_solids();
            }
            CAPTURE(shape.radius, y);
            CHECK(std::abs(piece.at.x - 60) < 0.01);
            CHECK(std::abs(piece.at.y - y) < 1e-5);
        }
}

TEST_CASE("moving walls never push a solid through a fixed one, and one that they squeeze knows it") {
    std::size_t pushed = 0, crushed = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        const Room room(dice, {});
        Field field;
        if (seed % 2)
            field.maps.push_back({room.grid});
        else
            field.pieces = room.boxes;
        const std::size_t first_press = field.pieces.size();
        for (int i = 0; i < 6; ++i) field.pieces.push_back(wall(dice.shape(15), dice.point(90)));
        for (int i = 0; i < 40; ++i) {
            const Piece mover{.shape = dice.shape(5), .at = dice.point(85), .solid = true};
            if (std::min(clearance(mover, field.pieces), clearance(mover, room.boxes)) >= 0)
                field.pieces.push_back(mover);
        }

        for (int step = 0; step < 80; ++step) {
            for (Piece& piece : field.pieces) piece.from = piece.to = piece.at;
            const std::span presses = std::span(field.pieces).subspan(first_press, 6);
            for (Piece& press : presses) press.to = press.at * 0.95 + dice.point(20);
            field.begin();
            field.move_solids();
            for (const Piece& piece : field.pieces) {
                if (!piece.mover()) continue;
                CAPTURE(seed, step, piece.from.x, piece.from.y, piece.at.x, piece.at.y);
                pushed += piece.at != piece.from;
                crushed += piece.crushed;
                REQUIRE(clearance(piece, room.boxes) > -1e-5);
                REQUIRE(std::max(std::abs(piece.at.x), std::abs(piece.at.y)) < 90);
                REQUIRE((piece.crushed || clearance(piece, presses) > -1e-5));
            }
        }
    }
    CHECK(pushed > 1000);
    CHECK(crushed > 100);
}
