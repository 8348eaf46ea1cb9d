#include "encoders.h"

#include "core/error.h"
#include "core/utf8.h"
#include "media/image.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <fstream>
#include <random>

#ifdef __linux__
#include <dlfcn.h>
#include <pthread.h>
#endif

using namespace molt;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

namespace {

constexpr Color red = Color::rgb(0xff0000);

std::string svg(std::string_view attributes, std::string_view content = "") {
    return fmt(R"(<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>)", attributes, content);
}

Size size_of(std::string_view bytes) {
    return decode_image(bytes).pixels.size;
}

} // namespace

TEST_CASE("the SVG module is found beside the program") {
    CHECK(svg_problem().empty());
}

TEST_CASE("an SVG is recognised behind whatever XML puts first") {
    const std::string start =
        GENERATE(std::string(), "\xef\xbb\xbf", "\r\n  ", "<?xml version='1.0'?>\n<!-- a > b -->\n",
                 "<!DOCTYPE svg [<!ENTITY e '<g/>'>]>", "<!--" + std::string(5000, ' ') + "-->");
    CHECK(size_of(start + svg("width='3' height='2'")) == Size{3, 2});
}

TEST_CASE("an SVG may be UTF-16 or gzipped") {
    std::string utf16 = "\xff\xfe";
    for (const char c : svg("width='3' height='2'")) utf16 += {c, '\0'};
    CHECK(size_of(utf16) == Size{3, 2});

    // <svg width="3" height="2"/>
    const std::string gzipped = test::from_hex("1f8b08000000000002ffb3292e4b5728cf4c29c9b0553256"
                                               "52c848cd4ccf28b1553252d2b70300ef0d37851b000000");
    CHECK(size_of(gzipped) == Size{3, 2});
    for (std::size_t length = 2; length < gzipped.size(); ++length)
        CHECK_THROWS_WITH(size_of(gzipped.substr(0, length)), ContainsSubstring("truncated or corrupt"));
}

TEST_CASE("an SVG's own size is its width and height, else its viewBox, else its extent") {
    CHECK(size_of(svg("width='30' height='20' viewBox='0 0 1 1'")) == Size{30, 20});
    CHECK(size_of(svg("width='1in' height='36pt'")) == Size{96, 48});
    CHECK(size_of(svg("width='10mm' height='0.1'")) == Size{38, 1});
    CHECK(size_of(svg("viewBox='5 5 24 12'")) == Size{24, 12});
    CHECK(size_of(svg("width='100%' height='100%' viewBox='0 0 24 12'")) == Size{24, 12});
    CHECK(size_of(svg("width='2.54cm' viewBox='0 0 24 12'")) == Size{96, 48});
    CHECK(size_of(svg("height='6' viewBox='0 0 24 12'")) == Size{12, 6});
    CHECK(size_of(svg("", "<rect x='400' y='2' width='10' height='5'/>")) == Size{410, 7});
}

TEST_CASE("an SVG is stretched to exactly the size asked for") {
    const char* attributes =
        GENERATE("width='4' height='4'", "viewBox='0 0 4 4'", "width='9.5' height='9.5' viewBox='0 0 4 4'");
    const DecodedImage image =
        decode_image(svg(attributes, "<rect x='2' y='1' width='2' height='3' fill='red'/>"));
    Pixels expected({40, 8});
    for (int y = 2; y < 8; ++y)
        for (int x = 20; x < 40; ++x) expected.at(x, y) = red;
    REQUIRE(image.vector);
    CHECK(image.vector->rasterize({40, 8}) == expected);
    CHECK_THROWS_AS(image.vector->rasterize({0, 8}), Error);
    CHECK_THROWS_AS(image.vector->rasterize({8, max_image_side + 1}), Error);
}

TEST_CASE("an SVG's alpha is straight") {
    const std::string file =
        svg("width='1' height='1'", "<rect width='1' height='1' fill='#ff5500' fill-opacity='0.2'/>");
    CHECK(decode_image(file).pixels.at(0, 0) == Color::rgb(0xff5500, 51));
}

TEST_CASE("an SVG may embed an image but not read a file") {
    const auto color_with = [](const std::string& href) {
        const std::string image = fmt("<image width='1' height='1' href='{}'/>", href);
        return decode_image(svg("width='1' height='1'", image)).pixels.at(0, 0);
    };
    const std::string png = encode_png(Pixels({1, 1}, red));
    std::string uri = "data:image/png,";
    for (const char byte : png) uri += fmt("%{:02x}", static_cast<unsigned char>(byte));
    CHECK(color_with(uri) == red);

    const auto path = std::filesystem::temp_directory_path() / fmt("molt-svg-{}.png", std::random_device()());
    REQUIRE(std::ofstream(path, std::ios::binary) << png);
    CHECK(color_with(to_utf8(path)) == transparent);
    CHECK(color_with("file://" + to_utf8(path)) == transparent);
    CHECK(color_with(to_utf8(std::filesystem::relative(path))) == transparent);
    std::filesystem::remove(path);
}

TEST_CASE("a broken SVG says what is wrong, and where") {
    CHECK_THROWS_WITH(size_of(svg("", "\n<g>\n</a>")),
                      StartsWith("invalid SVG at line 3: Opening and ending tag mismatch"));
    CHECK_THROWS_WITH(size_of(svg("width='0' height='4'")), "invalid SVG: its size is 0x4");
    CHECK_THROWS_WITH(size_of(svg("width='9000' height='4'")),
                      ContainsSubstring("9000x4 pixels, and the limit is 8192"));

    const std::string file = svg("width='4' height='4'", "<rect width='2' height='2'/>");
    for (std::size_t length = 4; length < file.size(); ++length)
        CHECK_THROWS_WITH(size_of(file.substr(0, length)), StartsWith("invalid SVG"));
}

#ifdef __linux__

TEST_CASE("an editor's idle styles cost an SVG no copy of the process, and a small costly one takes one") {
    static int forks = 0;
    REQUIRE(pthread_atfork([] { ++forks; }, nullptr, nullptr) == 0);
    const auto forks_for = [](std::string_view style, int side) {
        const int before = forks;
        const std::string square = fmt("<rect width='9' height='9' fill='red' style='{}'/>", style);
        const Pixels pixels = decode_image(svg(fmt("width='{0}' height='{0}'", side), square)).pixels;
        CHECK(pixels.size == Size{side, side});
        CHECK(pixels.at(4, 4) == red);
        return forks - before;
    };
    CHECK(forks_for("stroke-dasharray:none;filter:none;color-interpolation-filters:linearRGB", 9) == 0);
    CHECK(forks_for("stroke-dasharray:none;stroke-dasharray:1 1", 9) == 1);
    CHECK(forks_for("stroke-dasharray:1 1", 1000) == 2);
    CHECK(forks_for(std::string(20'000, ' '), 9) == 1); // as long as a path that takes seconds
}

TEST_CASE("an SVG's text is drawn on a thread that has used Pango, as a toolkit's has") {
    const std::string file = svg("width='20' height='20'", "<text y='15'>M</text>");
    const Pixels first = decode_image(file).pixels;

    void* const pango = dlopen("libpangocairo-1.0.so.0", RTLD_LAZY | RTLD_NOLOAD);
    REQUIRE(pango);
    const auto call = [&](const char* name, auto... arguments) {
        return reinterpret_cast<void* (*)(decltype(arguments)...)>(dlsym(pango, name))(arguments...);
    };
    void* const fonts = call("pango_cairo_font_map_get_default");
    void* const context = call("pango_font_map_create_context", fonts);
    // Measuring waits for the thread that Pango starts.
    call("pango_font_metrics_unref", call("pango_context_get_metrics", context, nullptr, nullptr));
    call("g_object_unref", context);
    CHECK(decode_image(file).pixels == first);
}

#endif
