#include "core/random.h"
#include "draw/shelves.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;

TEST_CASE("shelves give out most of their area, and none of it twice") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const PixelRect whole{0, 0, 500, 400};
        Shelves shelves({whole.width, whole.height});
        std::vector<PixelRect> given;
        int area = 0;
        for (int i = 0; i < 1000; ++i) {
            const Size size{1 + static_cast<int>(random.up_to(40)), 1 + static_cast<int>(random.up_to(40))};
            const PixelRect room = shelves.take(size);
            if (room.empty()) continue;
            REQUIRE(Size{room.width, room.height} == size);
            REQUIRE(intersection(room, whole) == room);
            REQUIRE(std::ranges::all_of(given,
                                        [&](PixelRect other) { return intersection(room, other).empty(); }));
            given.push_back(room);
            area += size.width * size.height;
        }
        CHECK(area > whole.width * whole.height * 7 / 10);
    }
    CHECK(Shelves({8, 8}).take({9, 1}).empty());
    CHECK(Shelves({8, 8}).take({1, 9}).empty());
    CHECK(Shelves({8, 8}).take({8, 8}) == PixelRect{0, 0, 8, 8});
}
