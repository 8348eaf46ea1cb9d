#include "block_font.h"
#include "core/error.h"
#include "core/random.h"
#include "draw/text/layout_cache.h"
#include "draw/text/typesetter.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include <cstdlib>
#include <limits>

using namespace molt;
using Catch::Approx;

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}
void* operator new(std::size_t size) {
    if (void* const memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}

namespace {

using Lines = std::vector<std::u32string>;

/// At size 16, each character is 8 wide, the first baseline is at 12, and lines are 20 apart.
struct Blocks {
    // After the Hebrew comes the Arabic letter beh, then its isolated, final, initial and medial forms.
    std::u32string alphabet =
        U" abcdef-.()125%\u00a0\u00e9日本語。「」ょ\u05d0\u05d1\u05d2\u0628\ufe8f\ufe90\ufe91\ufe92\ufffd";
    std::vector<std::string> warnings;
    Typesetter typesetter{
        Log([this](Log::Level, std::string_view message) { warnings.emplace_back(message); }), FontSearch{}};
    std::vector<std::shared_ptr<Face>> faces{typesetter.open(test::BlockFont{alphabet}.bytes())};

    const TextLayout& layout(std::string_view text, const TextStyle& style = {}) {
        return typesetter.layout(text, faces, style);
    }

    /// Reads the layout back as it looks, from left to right.
    Lines lines(std::string_view text, int columns = 0) {
        const TextLayout& result = layout(text, {.wrap = 8.0f * static_cast<float>(columns)});
        Lines read(static_cast<std::size_t>(result.lines));
        for (const PlacedGlyph& glyph : result.glyphs) {
            std::u32string& line = read.at(static_cast<std::size_t>((glyph.position.y - 12) / 20));
            line.resize(static_cast<std::size_t>(glyph.position.x / 8), ' ');
            line += alphabet.at(glyph.index - 1);
        }
        return read;
    }
};

} // namespace

TEST_CASE_METHOD(Blocks, "glyphs sit on baselines spaced by the first face") {
    const TextLayout& text = layout("ab\nc", {.line_height = 1.5});
    REQUIRE(text.glyphs.size() == 3);
    CHECK(text.glyphs[0].position == Vec2{0, 12});
    CHECK(text.glyphs[1].position == Vec2{8, 12});
    CHECK(text.glyphs[2].position == Vec2{0, 42});
    CHECK(text.width == 16);
    CHECK(text.height == 50);
    CHECK(layout("Z").glyphs.at(0).position.y == 12);
}

TEST_CASE_METHOD(Blocks, "empty text is one line high, and every newline starts another") {
    CHECK(layout("").width == 0);
    CHECK(layout("").height == 20);
    CHECK(lines("a\n") == Lines{U"a", U""});
    CHECK(lines("a\r\nb\rc\n\nd\u2028e") == Lines{U"a", U"b", U"c", U"", U"d", U"e"});
}

TEST_CASE_METHOD(Blocks, "tabs stop every four spaces from the start of the line") {
    CHECK(lines("\ta\tbcde\tf") == Lines{U"    a   bcde    f"});
    CHECK(lines("abcde a\tb", 6) == Lines{U"abcde", U"a   b"});
}

TEST_CASE_METHOD(Blocks, "invalid UTF-8 shows as the replacement character") {
    CHECK(lines("a\xff\xc3") == Lines{U"a\ufffd\ufffd"});
}

TEST_CASE_METHOD(Blocks, "control and ignorable characters take no room and cause no warning") {
    CHECK(lines("\ufeffa\1\177\u200b\u00adb\ufe0f\u3164\U000e0001c") == Lines{U"abc"});
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(Blocks, "lines wrap after spaces and hyphens") {
    CHECK(lines("ab cd ef", 5) == Lines{U"ab cd", U"ef"});
    CHECK(lines("ab-cdef", 5) == Lines{U"ab-", U"cdef"});
    CHECK(lines("abc -12", 5) == Lines{U"abc", U"-12"});
    CHECK(lines("a bc\u00a0de", 5) == Lines{U"a", U"bc de"});
    CHECK(lines("ab\u200bcdef", 5) == Lines{U"ab", U"cdef"});
}

TEST_CASE_METHOD(Blocks, "a word is split only if it is wider than the line") {
    CHECK(lines("a bcde", 4) == Lines{U"a", U"bcde"});
    CHECK(lines("a bcdef a", 4) == Lines{U"a", U"bcde", U"f a"});
    CHECK(layout("ab", {.wrap = 1}).lines == 2);
    CHECK(layout("q\u0323\u0307", {.wrap = 1}).lines == 1);
}

TEST_CASE_METHOD(Blocks, "Japanese wraps between characters, but not before closing punctuation") {
    CHECK(lines("日本語日本", 3) == Lines{U"日本語", U"日本"});
    CHECK(lines("日本語。日", 3) == Lines{U"日本", U"語。日"});
    CHECK(lines("日本「語」", 3) == Lines{U"日本", U"「語」"});
    CHECK(lines("日本語ょ", 3) == Lines{U"日本", U"語ょ"});
    CHECK(lines("日abc", 3) == Lines{U"日", U"abc"});
}

TEST_CASE_METHOD(Blocks, "lines align on the anchor, or in the box when wrapped") {
    CHECK(layout("abc", {.align = Align::Center}).glyphs[0].position.x == -12);
    CHECK(layout("abc", {.align = Align::Right}).glyphs[0].position.x == -24);
    CHECK(layout("abc", {.wrap = 100, .align = Align::Center}).glyphs[0].position.x == 38);
}

TEST_CASE_METHOD(Blocks, "spaces at a soft wrap count for neither width nor alignment") {
    const TextLayout& text = layout("abc     de", {.wrap = 40, .align = Align::Right});
    CHECK(text.width == 24);
    CHECK(text.glyphs[0].position == Vec2{16, 12});
    CHECK(text.glyphs[3].position == Vec2{24, 32});
    CHECK(layout("abc ").width == 32);
    CHECK(lines("abc    ", 4) == Lines{U"abc"});
}

TEST_CASE_METHOD(Blocks, "right-to-left words are reversed, but not the numbers among them") {
    CHECK(lines("a \u05d0\u05d1 \u05d2 b") == Lines{U"a \u05d2 \u05d1\u05d0 b"});
    CHECK(lines("\u05d0 12.5% ab \u05d1.") == Lines{U".\u05d1 ab 12.5% \u05d0"});
    CHECK(lines("\u05d0\u05d1 \u05d2\u05d0", 3) == Lines{U"\u05d1\u05d0", U"\u05d0\u05d2"});
}

TEST_CASE_METHOD(Blocks, "brackets stay paired where the direction changes") {
    CHECK(lines("a \u05d0 (\u05d1) b") == Lines{U"a (\u05d1) \u05d0 b"});
    CHECK(lines("\u05d0 a (b)") == Lines{U"a (b) \u05d0"});
    CHECK(lines("\u05d0 (a) \u05d1") == Lines{U"\u05d1 (a) \u05d0"});
}

TEST_CASE_METHOD(Blocks, "Arabic letters join") {
    CHECK(lines("\u0628\u0628\u0628") == Lines{U"\ufe90\ufe92\ufe91"});
}

TEST_CASE_METHOD(Blocks, "a letter and its accent use the composed glyph if the face has only that") {
    CHECK(lines("e\u0301") == Lines{U"\u00e9"});
}

TEST_CASE_METHOD(Blocks, "the built-in font is kerned and has ligatures") {
    faces.clear();
    const float a = layout("A").width, v = layout("V").width;
    CHECK(layout("AV").width < a + v);
    CHECK(layout("fi").glyphs.size() == 1);
    CHECK(layout("f\u200ci").glyphs.size() == 2);
}

TEST_CASE_METHOD(Blocks,
                 "any text scales linearly, keeps its glyphs when wrapped, and fits in its own width") {
    faces.clear();
    const std::vector<std::string> pieces{"A",  "V",  "fi", "To", "r.",     "well-",  " ",    " ", "  ",
                                          "\t", "\n", "1",  "日", "\u0301", "\u05d0", "\xff", "(", ")"};
    Random random(1);
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (auto left = random.up_to(30); left > 0; --left) text += pieces[random.up_to(pieces.size() - 1)];
        const auto size = static_cast<float>(4 + 60 * random.unit());
        const float wrap = size * static_cast<float>(2 + 10 * random.unit());
        CAPTURE(text, size, wrap);

        const TextLayout free = layout(text, {size});
        CHECK(layout(text, {size * 3}).width == Approx(free.width * 3));
        CHECK(layout(text, {size, free.width}).lines == free.lines);

        const TextLayout wrapped = layout(text, {size, wrap});
        CHECK(wrapped.width <= wrap);
        CHECK(wrapped.glyphs.size() == free.glyphs.size());
        if (wrapped.width > 0) CHECK(layout(text, {size, wrapped.width}).lines == wrapped.lines);
    }
}

TEST_CASE_METHOD(Blocks, "a style that makes no sense still places every glyph") {
    using Limits = std::numeric_limits<float>;
    for (const float odd : {0.0f, -1.0f, Limits::infinity(), Limits::quiet_NaN()}) {
        CHECK(layout("ab\tc d", {.size = odd, .wrap = 10}).glyphs.size() == 4);
        CHECK(layout("ab\tc d", {.wrap = odd, .line_height = odd}).glyphs.size() == 4);
    }
}

TEST_CASE_METHOD(Blocks, "long text is laid out up to a limit") {
    CHECK(layout(std::string(200'000, 'a'), {.wrap = 80}).lines == 20'000);
    CHECK_THROWS_AS(layout(std::string(5 << 20, 'a')), Error);
}

TEST_CASE_METHOD(Blocks, "steady frames allocate nothing, even with a score that changes") {
    const auto play = [&](int first, int last) {
        for (int score = first; score < last; ++score) {
            layout("a label that stays the same");
            layout(std::to_string(score));
            typesetter.end_frame();
        }
    };
    play(1000, 1100);
    const std::size_t before = allocations;
    play(1100, 3000);
    CHECK(allocations == before);
}

TEST_CASE_METHOD(Blocks, "a face that replaces a closed one never gets its layouts") {
    for (std::uint32_t index = 1; index <= 4; ++index) {
        faces.clear();
        faces.push_back(typesetter.open(test::BlockFont{std::u32string(U"cdea").substr(4 - index)}.bytes()));
        const PlacedGlyph glyph = layout("a").glyphs.at(0);
        CHECK(glyph.face == faces[0].get());
        CHECK(glyph.index == index);
    }
}

TEST_CASE("the cache stays within its bounds though no frame ends, and keeps what is in use") {
    for (const std::size_t glyphs : {1, 5000}) {
        LayoutCache cache;
        const TextLayout layout{.glyphs = std::vector<PlacedGlyph>(glyphs)};
        cache.store("kept", {.lines = 7});
        for (std::size_t i = 0; i < LayoutCache::most_entries + 100; ++i) {
            cache.store(std::to_string(i), layout);
            REQUIRE(cache.find("kept"));
        }
        CHECK(cache.find("kept")->lines == 7);
        CHECK_FALSE(cache.find("0"));
        CHECK(cache.size() <= LayoutCache::most_entries);
        CHECK((cache.size() - 1) * glyphs * sizeof(PlacedGlyph) <= LayoutCache::most_bytes);

        for (std::uint64_t frame = 0; frame < LayoutCache::frames_until_freed; ++frame) cache.end_frame();
        CHECK(cache.size() == 0);
        CHECK(cache.bytes() == 0);
    }
}
