#include "draw/dirty_areas.h"

#include "core/random.h"

#include <catch2/catch_test_macros.hpp>

namespace molt {
namespace {

std::vector<PixelRect> listed(const DirtyAreas& areas) {
    return {areas.begin(), areas.end()};
}

TEST_CASE("changes that are far apart are sent apart") {
    DirtyAreas areas;
    areas.add({0, 0, 1, 1});
    areas.add({500, 500, 0, 9});
    areas.add({4000, 4000, 2, 2});
    CHECK(listed(areas) == std::vector<PixelRect>{{0, 0, 1, 1}, {4000, 4000, 2, 2}});
}

TEST_CASE("the letters of a line are sent together, and a change to everything takes in the rest") {
    DirtyAreas areas;
    for (int x = 0; x < 300; x += 10) areas.add({x, 24, 20, 24});
    CHECK(listed(areas) == std::vector<PixelRect>{{0, 24, 310, 24}});
    areas.add({500, 400, 8, 8});
    areas.add({0, 0, 544, 416});
    CHECK(listed(areas) == std::vector<PixelRect>{{0, 0, 544, 416}});
}

TEST_CASE("a few areas cover any number of changes") {
    Random random(1);
    const auto under = [&](unsigned limit) { return static_cast<int>(random.up_to(limit - 1)); };
    DirtyAreas areas;
    std::vector<PixelRect> changes;
    for (int i = 0; i < 200; ++i) {
        areas.add(changes.emplace_back(PixelRect{under(8000), under(8000), 1 + under(99), 1 + under(99)}));
        const auto covered = [&](PixelRect change) {
            return std::ranges::any_of(areas,
                                       [&](PixelRect area) { return intersection(area, change) == change; });
        };
        REQUIRE(std::ranges::all_of(changes, covered));
        REQUIRE(listed(areas).size() <= 8);
    }
}

} // namespace
} // namespace molt
