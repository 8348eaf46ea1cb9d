#include "block_font.h"
#include "core/error.h"
#include "core/random.h"
#include "core/utf8.h"
#include "draw/text/typesetter.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>

using namespace molt;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using test::BlockFont;

namespace {

constexpr Color orange = Color::rgb(0xff8000);

/// Has a font folder of its own in place of the system's.
struct Fonts {
    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / to_path(fmt("molt fonts é {}", std::random_device()()));
    std::vector<std::string> warnings;
    Log log{[this](Log::Level, std::string_view message) { warnings.emplace_back(message); }};
    Typesetter typesetter{log, {.folders = {to_utf8(folder)}}};

    ~Fonts() {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    void install(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << bytes;
    }

    PlacedGlyph first_glyph(std::string_view text, FaceList faces = {}) {
        return typesetter.layout(text, faces, {}).glyphs.at(0);
    }

    GlyphImage draw(const BlockFont& font, float pixels_per_em, float shift = 0) {
        return typesetter.rasterize(*typesetter.open(font.bytes()), 1, pixels_per_em, shift);
    }
};

struct Ink {
    double area = 0, centre_x = 0;
};

Ink measure(const GlyphImage& image) {
    Ink ink;
    for (int y = 0; y < image.pixels.size.height; ++y) {
        for (int x = 0; x < image.pixels.size.width; ++x) {
            const double coverage = image.pixels.at(x, y).a / 255.0;
            ink.area += coverage;
            ink.centre_x += coverage * (image.left + x + 0.5);
        }
    }
    ink.centre_x /= ink.area;
    return ink;
}

/// One glyph, a diagonal of two pixels, in a strike of 8 pixels an em.
constexpr const char* bdf_font = R"(STARTFONT 2.1
FONT diagonal
SIZE 8 72 72
FONTBOUNDINGBOX 2 2 0 0
STARTPROPERTIES 5
PIXEL_SIZE 8
FONT_ASCENT 6
FONT_DESCENT 2
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR a
ENCODING 97
SWIDTH 375 0
DWIDTH 3 0
BBX 2 2 0 0
BITMAP
80
40
ENDCHAR
ENDFONT
)";

} // namespace

TEST_CASE_METHOD(Fonts, "a file that isn't a whole font is refused with the cause") {
    const std::string font = BlockFont{U"a"}.bytes();
    CHECK_THROWS_WITH(typesetter.open(""), ContainsSubstring("empty"));
    CHECK_THROWS_WITH(typesetter.open("<html>404</html>"), ContainsSubstring("not a font"));
    for (std::size_t length = 4; length + 4 < font.size(); length += 7)
        CHECK_THROWS_WITH(typesetter.open(font.substr(0, length)), ContainsSubstring("cut short"));
}

TEST_CASE_METHOD(Fonts, "a font with damaged bytes is refused, or draws within the limit") {
    const std::string fonts[] = {BlockFont{U"ab "}.bytes(),
                                 BlockFont{.characters = U"a", .layered = true}.bytes(),
                                 BlockFont{.characters = U"a", .strike = true}.bytes(), bdf_font};
    Random random(2);
    int refused = 0, drawn = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = fonts[round % 4];
        for (int i = 0; i < 3; ++i) bytes[random.up_to(bytes.size() - 1)] = static_cast<char>(random.next());
        try {
            const std::vector faces{typesetter.open(bytes)};
            for (const PlacedGlyph& glyph : typesetter.layout("a\tb a", faces, {.wrap = 30}).glyphs) {
                const Size size = typesetter.rasterize(*glyph.face, glyph.index, 17, 0.25).pixels.size;
                REQUIRE(std::max(size.width, size.height) <= max_glyph_side);
                drawn += static_cast<int>(!size.empty());
            }
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
    CHECK(drawn > 0);
}

TEST_CASE_METHOD(Fonts, "a face outlives its typesetter, and no two share an id") {
    const std::shared_ptr<Face> orphan = Typesetter(log).open(BlockFont{U"a"}.bytes());
    CHECK(typesetter.rasterize(*orphan, 1, 8, 0).pixels.size == Size{2, 5});
    const std::uint32_t closed = Typesetter::id(*typesetter.open(bdf_font));
    CHECK(Typesetter::id(*typesetter.sans()) != closed);
    CHECK(Typesetter::id(*typesetter.sans()) != Typesetter::id(*typesetter.mono()));
}

TEST_CASE_METHOD(Fonts, "the built-in monospaced font advances by 0.6 em, unrounded") {
    CHECK(typesetter.layout("iW.", {&typesetter.mono(), 1}, {.size = 11}).width == Approx(19.8));
}

TEST_CASE_METHOD(Fonts,
                 "characters come from the given faces in order, then the built-in font, then the system") {
    install("deep/er/Any.TTF", BlockFont{U"abc日"}.bytes());
    const std::vector faces{typesetter.open(BlockFont{U"a"}.bytes()),
                            typesetter.open(BlockFont{U"ab"}.bytes())};
    CHECK(first_glyph("a", faces).face == faces[0].get());
    CHECK(first_glyph("b", faces).face == faces[1].get());
    CHECK(first_glyph("c", faces).face == typesetter.sans().get());
    CHECK(first_glyph("日", faces).index == 4);
    // An accent takes its letter along.
    CHECK(first_glyph("a\u0301", faces).face == typesetter.sans().get());
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(Fonts, "font folders aren't read until a visible character is missing") {
    first_glyph("a\1\u200d\ufe0f\u2060\t\u3000\U000e0001");
    install("late.ttf", BlockFont{U"日"}.bytes());
    CHECK(first_glyph("日").index == 1);
}

TEST_CASE_METHOD(Fonts, "a character that no font has shows a box and warns once") {
    install("broken.ttf", "not a font");
    const PlacedGlyph box = first_glyph("日");
    CHECK(box.index == 0);
    CHECK(measure(typesetter.rasterize(*box.face, 0, 16, 0)).area > 10);
    first_glyph("日 日");
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("U+65E5"));
}

TEST_CASE_METHOD(Fonts, "the regular sans font of the text's language wins, or else that of the locale") {
    // The glyph's index tells which file it came from.
    install("NotoSansJP-Regular.otf", BlockFont{U"日の"}.bytes());
    install("NotoSansKR-Regular.otf", BlockFont{U"a日한"}.bytes());
    install("NotoSansSC-Regular.otf", BlockFont{U"ab日"}.bytes());
    install("NotoSansTC-Regular.otf", BlockFont{U"abc日"}.bytes());
    for (const char* name : {"Aardvark.ttf", "NotoSansJP-Bold.otf", "NotoSerifJP-Regular.otf"})
        install(name, BlockFont{U"abcd日の"}.bytes());

    CHECK(first_glyph("日\nの").index == 1);
    CHECK(first_glyph("日한").index == 2);
    CHECK(first_glyph("日").index == 3);
    for (const auto& [locale, index] : {std::pair("ja_JP", 1u), {"ko", 2u}, {"zh_CN", 3u}, {"zh_TW", 4u}})
        CHECK(Typesetter(log, {{to_utf8(folder)}, locale}).layout("日", {}, {}).glyphs.at(0).index == index);
}

TEST_CASE_METHOD(Fonts, "emoji prefer the colour font, unless asked for as text") {
    install("DejaVuSans.ttf", BlockFont{U"a😀❤"}.bytes());
    install("NotoColorEmoji.ttf", BlockFont{.characters = U"😀❤", .layered = true}.bytes());
    CHECK(first_glyph("😀").index == 1);
    CHECK(first_glyph("😀\ufe0e").index == 2);
    CHECK(first_glyph("❤\ufe0f").index == 2);
    CHECK(first_glyph("❤").index == 3);
}

TEST_CASE_METHOD(Fonts,
                 "Japanese and Chinese render from the system's Noto Sans CJK, each in its own forms") {
    Typesetter system(log);
    const PlacedGlyph japanese = system.layout("直す", {}, {}).glyphs.at(0);
    if (japanese.index == 0 && !std::getenv("CI")) SKIP("no CJK font is installed (Debian: fonts-noto-cjk)");
    for (const char* text : {"こんにちは世界", "你好世界，谢谢"}) {
        const TextLayout layout = system.layout(text, {}, {.size = 20});
        CHECK(layout.glyphs.size() == 7);
        CHECK(layout.width == Approx(140).margin(10));
        for (const PlacedGlyph& glyph : layout.glyphs) {
            CHECK(glyph.index != 0);
            CHECK(measure(system.rasterize(*glyph.face, glyph.index, 20, 0)).area > 3);
        }
    }

    const std::string noto = "/usr/share/fonts/opentype/noto";
    if (!std::filesystem::exists(noto + "/NotoSansCJK-Regular.ttc")) return;
    Typesetter chinese(log, {{noto}, "zh_CN"});
    const PlacedGlyph with_kana = chinese.layout("直す", {}, {}).glyphs.at(0);
    CHECK(chinese.layout("直", {}, {}).glyphs.at(0).index != with_kana.index);
}

TEST_CASE_METHOD(Fonts, "a pixel font is crisp at multiples of its native size, whatever the shift") {
    for (const int scale : {1, 2, 64}) {
        for (const float shift : {0.0f, 0.25f, 0.75f}) {
            const GlyphImage image = draw({U"a"}, 8.0f * static_cast<float>(scale), shift);
            CHECK(image.pixels == Pixels({2 * scale, 5 * scale}, white));
            CHECK(image.left == scale + (shift > 0.5f ? 1 : 0));
            CHECK(image.top == -5 * scale);
            CHECK_FALSE(image.colored);
        }
    }
}

TEST_CASE_METHOD(Fonts, "other glyphs move by fractions of a pixel and take fractional sizes") {
    const PlacedGlyph o = first_glyph("o");
    const auto ink = [&](float size, float shift) {
        return measure(typesetter.rasterize(*o.face, o.index, size, shift));
    };
    CHECK(ink(16, 0.25).centre_x - ink(16, 0).centre_x == Approx(0.25).margin(0.03));
    CHECK(ink(16.4f, 0).centre_x / ink(16, 0).centre_x == Approx(16.4 / 16).margin(0.005));
    CHECK(ink(512, 0).area / ink(64, 0).area == Approx(64).epsilon(0.02));
    CHECK(ink(1, 0).area > 0);
}

TEST_CASE_METHOD(Fonts, "a bitmap font is scaled from its strike") {
    const std::vector faces{typesetter.open(bdf_font)};
    const TextLayout layout = typesetter.layout("aa", faces, {.size = 16});
    CHECK(layout.width == 12);
    CHECK(layout.height == 16);
    CHECK(layout.glyphs.at(1).position == Vec2{6, 12});

    const GlyphImage doubled = typesetter.rasterize(*faces[0], layout.glyphs[0].index, 16, 0.25);
    REQUIRE(doubled.pixels.size == Size{4, 4});
    CHECK(doubled.top == -4);
    for (int y = 0; y < 4; ++y)
        for (int x = 0; x < 4; ++x) CHECK(doubled.pixels.at(x, y).a == (x / 2 == y / 2 ? 255 : 0));
    CHECK(typesetter.rasterize(*faces[0], layout.glyphs[0].index, 4, 0).pixels.at(0, 0).a == 128);
}

TEST_CASE_METHOD(Fonts, "layered colour glyphs keep their colour, even at the edges") {
    const GlyphImage image = draw({.characters = U"😀", .layered = true}, 16, 0.5);
    CHECK(image.colored);
    REQUIRE(image.pixels.size == Size{5, 10});
    CHECK(image.pixels.at(2, 5) == orange);
    CHECK(image.pixels.at(0, 5).r == 255);
    CHECK(image.pixels.at(0, 5).a == Approx(128).margin(1));
}

TEST_CASE_METHOD(Fonts, "colour bitmaps and their advances scale to the size asked for") {
    const BlockFont font{.characters = U"😀", .strike = true};
    const GlyphImage image = draw(font, 8);
    CHECK(image.colored);
    CHECK(image.pixels == Pixels({4, 4}, orange));
    CHECK(image.top == -4);
    const std::vector faces{typesetter.open(font.bytes())};
    CHECK(typesetter.layout("😀", faces, {.size = 40}).width == 20);
}

TEST_CASE_METHOD(Fonts, "a glyph that is absent, huge or at an impossible size is empty") {
    CHECK(typesetter.rasterize(*typesetter.sans(), 60'000, 16, 0).pixels.size.empty());
    for (const bool layered : {false, true}) {
        const BlockFont huge{.characters = U"a", .right = 70, .top = 70, .layered = layered};
        CHECK(draw(huge, 8).pixels.size == Size{69, 70});
        CHECK(draw(huge, 512).pixels.size.empty());
    }
    for (const float size : {0.0f, -1.0f, 1e9f, std::numeric_limits<float>::quiet_NaN()})
        CHECK(draw({U"a"}, size).pixels.size.empty());
}
