#include "lua/allocator.h"

#include <catch2/catch_test_macros.hpp>
#include <random>
#include <span>

TEST_CASE("blocks keep their bytes through any resizing and reuse") {
    molt::lua::Allocator allocator;
    std::array<std::span<unsigned char>, 200> blocks;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat
    std::size_t spoilt = 0;
    for (int i = 0; i < 50000; ++i) {
        const auto mark = static_cast<unsigned char>(random() % blocks.size());
        std::span<unsigned char>& block = blocks[mark];
        if (random() % 3 == 0) {
            allocator.release(block.data(), block.size());
            block = {};
            continue;
        }
        const std::size_t size = 1 + random() % 300, kept = std::min(size, block.size());
        block = {static_cast<unsigned char*>(allocator.resize(block.data(), block.size(), size)), size};
        spoilt += kept - static_cast<std::size_t>(std::ranges::count(block.first(kept), mark));
        std::ranges::fill(block, mark);
    }
    CHECK(spoilt == 0);
    for (const std::span<unsigned char> block : blocks) allocator.release(block.data(), block.size());
}
