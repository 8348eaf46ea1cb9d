#include "core/color.h"
#include "core/handle.h"
#include "core/random.h"
#include "core/suggest.h"
#include "core/utf8.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;
using namespace std::literals;

namespace {

std::u32string characters(std::string_view text) {
    std::u32string all;
    for (std::size_t at = 0; at < text.size();) all += next_character(text, at);
    return all;
}

} // namespace

TEST_CASE("a seed gives the numbers that Lua 5.5 prints for it") {
    Random random(42);
    CHECK(random.next() == 0xee49b4f7660276e5); // math.random(0)
    CHECK(random.next() == 0x73a81c109b785431);
    CHECK(random.unit() == 0x1.18011035477f7p-1); // math.random()
    CHECK(Random().next() == 0x3f359d4e37b433c1);
    CHECK(Random(1, 2).next() == 0x731202e581a88881);

    Random dice(7);
    for (const unsigned roll : {2u, 1u, 1u, 3u, 0u, 0u, 0u, 1u, 2u, 2u, 1u, 0u, 4u, 1u, 0u, 3u})
        CHECK(dice.up_to(4) == roll); // math.random(0, 4)
    CHECK(dice.up_to(0) == 0);
}

TEST_CASE("the nearest name is suggested only if it is near") {
    const std::array names{"color"sv, "opacity"sv, "escape"sv, "rect"sv, "x"sv};
    CHECK(nearest("colour", names) == "color");
    CHECK(nearest("COLOR", names) == "color");
    CHECK(nearest("rcet", names) == "rect");
    CHECK(nearest("esc", names) == "escape");
    CHECK(nearest("rectangle", names) == "rect");
    for (const std::string& far : {""s, "y"s, "banana"s, std::string(100'000, 'x')})
        CHECK(nearest(far, names).empty());
}

TEST_CASE("with no near name, a few valid ones are listed") {
    const std::array names{"left"sv, "center"sv, "right"sv};
    CHECK(suggestion("centre", names) == R"(; did you mean "center"?)");
    CHECK(suggestion("top", names) == R"(; use "left", "center" or "right")");
    CHECK(suggestion("top", std::span(names).first(1)) == R"(; use "left")");
    CHECK(suggestion("top", std::vector(17, "left"sv)).empty());
    CHECK(suggestion("top", {}).empty());
}

TEST_CASE("each byte that starts no valid UTF-8 is one replacement character") {
    CHECK(characters("aé語😀") == U"aé語😀");
    for (const std::string_view bad :
         {"\x80", "\xc0\xaf", "\xe8\xaa", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"}) {
        const std::u32string replaced(bad.size(), replacement_character);
        CHECK(characters(bad) == replaced);
        CHECK(characters(std::string(bad) + "z") == replaced + U"z");
    }
}

TEST_CASE("a text file loses its byte order mark and becomes UTF-8") {
    CHECK(decode_text_file("\xef\xbb\xbfé") == "é");
    CHECK(decode_text_file("\xff\xfez\0\xe9\0\x9e\x8a\x3d\xd8\x00\xde"sv) == "zé語😀");
    CHECK(decode_text_file("\xfe\xff\0z\xd8\x3d\0z!"sv) == "z\uFFFDz");
    CHECK(decode_text_file("\xe9") == "\xe9");
    CHECK(to_utf8(to_path("ü 語")) == "ü 語");
}

TEST_CASE("colours are parsed whole or not at all") {
    CHECK(Color::parse("#10a0Ff") == Color{16, 160, 255, 255});
    CHECK(Color::parse("#10a0ff80") == Color{16, 160, 255, 128});
    for (const std::string_view bad : {"", "#fff", "10a0ff0", "#10a0fg", "#-10a0f", "#0x10a0"})
        CHECK_FALSE(Color::parse(bad));
}

TEST_CASE("a stale handle never finds the object that took its slot") {
    Pool<int> pool;
    const Handle<int> first = pool.add(1);
    pool.remove(first);
    const Handle<int> second = pool.add(2);
    pool.remove(first);
    CHECK(second.index == first.index);
    CHECK(pool.find(first) == nullptr);
    CHECK(pool.find({}) == nullptr);
    CHECK(*pool.find(second) == 2);
}
