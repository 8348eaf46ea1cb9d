// Whole engines, stepped from a test's own loop on the fallback driver.

#include "test_game.h"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;

} // namespace

// Out of line, or GCC takes these for a mismatched pair.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* block = std::malloc(std::max<std::size_t>(size, 1))) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept {
    std::free(block);
}

TEST_CASE("a steady frame allocates nothing, in C++ or in Lua") {
    const TestGame game(R"(
        local gfx, input = molt.gfx, molt.input
        local pixels, style, corners = ("\255"):rep(16), { size = 20 }, { 0, 0, 9, 0, 5, 3, 9, 9, 0, 9 }
        local memory
        local function on_target() gfx.clear() end
        input.bind("fire", { "space" })
        return {
          width = 64, height = 64,
          init = function() collectgarbage("stop") end,
          main = function() while true do molt.next_frame() end end,
          update = function()
            input.down("fire") input.mouse() math.random()
            if molt.frame() == 10 then memory = collectgarbage("count") end
            assert(not memory or memory == collectgarbage("count"), "Lua's heap grew")
          end,
          draw = function()
            local image = gfx.image_from_pixels("a name too long for a short string", 2, 2, pixels)
            for i = 1, 2000 do gfx.sprite(image, i % 64, molt.frame() % 64) end
            gfx.push() gfx.rotate(1) gfx.clip(0, 0, 30, 30) gfx.sprite(image:region(0, 0, 1, 1), 0, 0) gfx.pop()
            gfx.circle(9, 9, 5) gfx.polygon(corners) gfx.polyline(corners) gfx.text("steady", 0, 0, style)
            gfx.draw_to(gfx.target("target", 4, 4), on_target)
          end,
        })");
    game.step(10);
    const std::size_t before = allocations;
    REQUIRE(before > 0);
    game.step(150);
    CHECK(allocations == before);
    CHECK(game.engine->stats().quads > 2000);
}

TEST_CASE("two engines share nothing, and one can end while the other draws") {
    constexpr std::string_view source = R"(
        count = 0
        return { width = 2, height = 2, draw = function() count = count + 1 molt.gfx.clear(count) end })";
    TestGame first(source);
    const TestGame second(source);
    first.step(3);
    second.step(1);
    CHECK(first.engine->capture().at(0, 0) == molt::Color::rgb(3));
    first.engine.reset();
    second.step(1);
    CHECK(second.engine->capture().at(0, 0) == molt::Color::rgb(2));
}
