#include "block_font.h"
#include "core/random.h"
#include "draw/text/shaper.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;

namespace {

bool same(const ShapedParagraph& a, const ShapedParagraph& b) {
    const auto of_cluster = [](const Cluster& c) {
        return std::tuple(c.character, c.first_glyph, c.glyph_count, c.level, c.attached, c.advance);
    };
    const auto of_glyph = [](const ShapedGlyph& g) { return std::tuple(g.face, g.index, g.x, g.y); };
    return std::ranges::equal(a.clusters, b.clusters, {}, of_cluster, of_cluster) &&
           std::ranges::equal(a.glyphs, b.glyphs, {}, of_glyph, of_glyph);
}

struct Shapers {
    Fallback fallback{Log([](Log::Level, std::string_view) {}), FontSearch{}};
    Shaper remembering{fallback}, forgetful{fallback, 0};

    std::shared_ptr<Face> blocks(std::u32string characters, bool strike = false) {
        return fallback.open(test::BlockFont{.characters = std::move(characters), .strike = strike}.bytes());
    }
    bool agree(std::u32string_view text, FaceList faces, float size = 16) {
        const FontChoice choice(faces, "");
        return same(remembering.shape(text, choice, size), forgetful.shape(text, choice, size));
    }
};

} // namespace

TEST_CASE_METHOD(Shapers, "remembered runs are shaped as new ones are, whatever the fonts and neighbours") {
    // Two Arabic letters with their joined forms, each in a face of its own.
    const auto beh = blocks(U"\u0628\ufe8f\ufe90\ufe91\ufe92\u064e\u05d0(日"),
               teh = blocks(U"\u062a\ufe95\ufe96\ufe97\ufe98の1 ");
    const std::vector<std::vector<std::shared_ptr<Face>>> choices{{},
                                                                  {fallback.mono(), beh, teh},
                                                                  {fallback.sans(), teh, beh},
                                                                  {beh, teh},
                                                                  {blocks(U"A f", true), beh}};
    // Few, so that runs recur among other neighbours: kerned pairs, ligatures, marks, joiners and both
    // directions.
    const std::vector<std::u32string_view> pieces{
        U" ",      U" ",      U"A",      U"V",      U"To",     U"f",      U"i",      U"1",     U".",
        U"(",      U"\t",     U"e",      U"\u0301", U"\u00a0", U"\u00ad", U"\u200d", U"Г",     U"\u0628",
        U"\u0628", U"\u062a", U"\u062a", U"\u064e", U"\u05d0", U"日",     U"の",     U"\u2044"};

    Random random(9);
    const auto pick = [&](const auto& items) -> const auto& {
        return items[static_cast<std::size_t>(random.up_to(items.size() - 1))];
    };
    for (int round = 0; round < 20'000; ++round) {
        std::u32string text;
        for (auto left = random.up_to(9); left > 0; --left) text += pick(pieces);
        if (!agree(text, pick(choices), round % 2 == 0 ? 16 : 9)) FAIL("in round " << round);
    }

    // The fonts do kern and make ligatures, so there was something to get wrong.
    const FontChoice sans({}, "");
    const double alone = remembering.shape(U"A", sans, 16).clusters[0].advance;
    CHECK(remembering.shape(U"AV", sans, 16).clusters[0].advance < alone);
    CHECK(remembering.shape(U"fi", sans, 16).glyphs.size() == 1);
}

TEST_CASE_METHOD(Shapers, "words stay right as the memory for them fills and starts again") {
    for (const std::u32string_view stem : {U"", U"Total:"})
        for (std::size_t i = 0; i < 2 * RunCache::most_runs; ++i) {
            std::u32string text = U"To fit ";
            text += stem;
            for (std::size_t rest = i; rest > 0; rest /= 26) text += static_cast<char32_t>('a' + rest % 26);
            if (!agree(text, {})) FAIL("at word " << i);
        }
}
