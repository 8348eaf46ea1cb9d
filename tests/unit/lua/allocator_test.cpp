#include "lua/allocator.h"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <random>
#include <span>

namespace {

using molt::lua::Allocator;

constexpr std::size_t megabyte = std::size_t{1} << 20;

std::vector<void*> take_many(Allocator& allocator, std::size_t size, std::size_t bytes) {
    std::vector<void*> blocks(bytes / size);
    std::ranges::generate(blocks, [&] { return allocator.take(size); });
    return blocks;
}

std::mt19937 seeded() {
    return std::mt19937(1); // NOLINT(bugprone-random-generator-seed): the tests must repeat
}

} // namespace

TEST_CASE("blocks are aligned, and keep their bytes through any resizing and reuse") {
    Allocator allocator;
    std::vector<std::span<unsigned char>> blocks(30000);
    std::mt19937 random = seeded();
    std::size_t spoilt = 0, misaligned = 0;
    for (int i = 0; i < 600000; ++i) {
        const std::size_t index = random() % blocks.size();
        const auto mark = static_cast<unsigned char>(index);
        std::span<unsigned char>& block = blocks[index];
        // The heap swells and drains in turn, so that pages change their size.
        if (random() % 16 < (i / 100000 % 2 == 0 ? 2 : 15)) {
            spoilt += block.size() - static_cast<std::size_t>(std::ranges::count(block, mark));
            if (!block.empty()) allocator.release(block.data(), block.size());
            block = {};
            continue;
        }
        const std::size_t size = 1 + random() % 600, kept = std::min(size, block.size());
        void* moved =
            block.empty() ? allocator.take(size) : allocator.resize(block.data(), block.size(), size);
        misaligned += reinterpret_cast<std::uintptr_t>(moved) % 16 != 0;
        block = {static_cast<unsigned char*>(moved), size};
        spoilt += kept - static_cast<std::size_t>(std::ranges::count(block.first(kept), mark));
        std::ranges::fill(block, mark);
    }
    CHECK(spoilt == 0);
    CHECK(misaligned == 0);
    for (const std::span<unsigned char> block : blocks)
        if (!block.empty()) allocator.release(block.data(), block.size());
}

TEST_CASE("the pool") {
    if constexpr (Allocator::largest == 0) SKIP("there is none under AddressSanitizer");
    Allocator allocator;
    std::mt19937 random = seeded();
    std::vector<void*> blocks = take_many(allocator, 48, 24 * megabyte);
    REQUIRE(allocator.pooled_bytes() <= 26 * megabyte);
    std::ranges::shuffle(blocks, random);
    const auto release_all_but = [&](std::size_t kept) {
        for (; blocks.size() > kept; blocks.pop_back()) allocator.release(blocks.back(), 48);
    };

    SECTION("gives memory back") {
        release_all_but(0);
        CHECK(allocator.pooled_bytes() <= 8 * megabyte);
    }
    SECTION("uses the pages of one size for another") {
        release_all_but(0);
        (void)take_many(allocator, 80, 24 * megabyte);
        CHECK(allocator.pooled_bytes() <= 26 * megabyte);
    }
    SECTION("stops growing, though blocks die at random") {
        for (std::size_t i = 0; i < 4 * blocks.size(); ++i) {
            void*& block = blocks[random() % blocks.size()];
            allocator.release(block, 48);
            block = allocator.take(48);
        }
        CHECK(allocator.pooled_bytes() <= 32 * megabyte);
    }
    SECTION("hands out neighbours, in whatever order they were freed") {
        release_all_but(blocks.size() / 100);
        const std::vector<void*> fresh = take_many(allocator, 48, megabyte);
        std::size_t neighbours = 0;
        for (std::size_t i = 1; i < fresh.size(); ++i)
            neighbours += static_cast<char*>(fresh[i - 1]) + 48 == fresh[i];
        CHECK(neighbours > fresh.size() * 9 / 10);
    }
}
