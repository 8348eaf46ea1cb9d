#include "core/error.h"
#include "core/scoped.h"
#include "hosts/hosts.h"
#include "hosts/terminal/descriptor.h"
#include "hosts/terminal/glyphs.h"
#include "runtime/settings.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fcntl.h>

#include <cstdlib>

using namespace molt;
using namespace molt::terminal;

TEST_CASE("a colour becomes the nearest that the terminal has") {
    const auto ink = [](std::uint32_t rgb, Depth depth) {
        return glyph_for({.style{.background = Color::rgb(rgb)}}, depth, true).pen.background;
    };
    CHECK(ink(0xff8700, Depth::True) == 0xff8700);
    CHECK(ink(0xff8700, Depth::Indexed) == 208);
    CHECK(ink(0x303030, Depth::Indexed) == 236);
    CHECK(ink(0xf02020, Depth::Sixteen) == 9);
    CHECK(ink(0x205020, Depth::Eight) == 2);
    CHECK(ink(0xffffff, Depth::None) == default_ink);
    CHECK(glyph_for({}, Depth::True, true).pen == Pen());
}

TEST_CASE("text stays apart from its background at any depth") {
    for (const Depth depth : {Depth::Eight, Depth::Sixteen, Depth::Indexed, Depth::True})
        for (std::uint32_t rgb = 0; rgb < 0xffffff; rgb += 9973) {
            const Pen pen = glyph_for({{U'x'}, {Color::rgb(rgb ^ 1), Color::rgb(rgb)}}, depth, true).pen;
            REQUIRE(pen.color != pen.background);
        }
}

TEST_CASE("only one host at a time has the terminal") {
    const Descriptor master(posix_openpt(O_RDWR | O_NOCTTY)), input(dup(STDIN_FILENO));
    REQUIRE((master && grantpt(master.get()) == 0 && unlockpt(master.get()) == 0));
    const Descriptor slave(open(ptsname(master.get()), O_RDWR | O_NOCTTY));
    dup2(slave.get(), STDIN_FILENO);
    const Finally restoring([&] { dup2(input.get(), STDIN_FILENO); });
    setenv("TERM", "xterm", 1);

    auto first = make_terminal_host({}, {});
    CHECK_THROWS_WITH(make_terminal_host({}, {}), Catch::Matchers::StartsWith("another engine"));
    first.reset();
    CHECK(make_terminal_host({}, {})->display().cells == Size{80, 24});
}
