#include "encoders.h"

#include "core/error.h"
#include "core/random.h"
#include "media/image.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace molt;
using namespace molt::test;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Colors = std::vector<Color>;

namespace {

constexpr Color red = Color::rgb(0xff0000), green = Color::rgb(0x00ff00), blue = Color::rgb(0x0000ff);

// Chunks that libwebp made: 2x2 of `lossless_colors`, 4x4 of 0xc86432, and an alpha of 128 for the latter.
const Colors lossless_colors{red, {0, 255, 0, 128}, {0, 0, 255, 1}, {10, 20, 30, 255}};
const std::string webp_lossless =
    riff_chunk("VP8L", from_hex("2f014000101f20104892d81f750d210141f5ff2f8100c188"
                                "ff4b021222cbe5b802635faa8492000150949188fe0703"));
const std::string webp_lossy =
    riff_chunk("VP8 ", from_hex("d001009d012a0400040000c01225a00274ba01f80003b000fe"
                                "da26ffeef37ed3d7b4f5fd4cfff8ca9f203fe32a7fc5cc0000"));
const std::string webp_alpha = riff_chunk("ALPH", from_hex("010750c088084444ff03"));

std::string webp_header(Size size, int flags) {
    return riff_chunk("VP8X", little(flags, 4) + little(size.width - 1, 3) + little(size.height - 1, 3));
}

/// On a canvas of 4x4: the lossless image at 2, 0 and then the lossy one.
std::string webp_animation() {
    const auto frame = [](int x, int side, const std::string& image) {
        return riff_chunk("ANMF", little(x / 2, 6) + little(side - 1, 3) + little(side - 1, 3) +
                                      little(50, 4) + image);
    };
    return webp_file(webp_header({4, 4}, 0x12) + riff_chunk("ANIM", little(0, 6)) +
                     frame(2, 2, webp_lossless) + frame(0, 4, webp_lossy));
}

Pixels decode(std::string_view bytes) {
    return decode_image(bytes).pixels;
}

bool is_near(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= 3 && a.a == b.a;
}

Pixels noise(Size size) {
    Random random(1);
    Pixels pixels(size);
    for (Color& color : pixels.data)
        color =
            Color::rgb(static_cast<std::uint32_t>(random.next()), static_cast<std::uint8_t>(random.next()));
    return pixels;
}

Jpeg noisy_jpeg(bool progressive) {
    Jpeg jpeg{.size = {16, 16}, .progressive = progressive};
    for (const Color c : noise(jpeg.size).data) jpeg.samples.insert(jpeg.samples.end(), {c.r, c.g, c.b});
    return jpeg;
}

std::string exif_orientation(int value, bool big_endian) {
    if (big_endian) return from_hex("4d4d002a 00000008 0001 0112 0003 00000001 00") + little(value, 7);
    return from_hex("49492a00 08000000 0100 1201 0300 01000000") + little(value, 8);
}

const std::string bmp_palette = from_hex("0000ff00 00ff0000 ff000000"); // Red, green, blue.

std::vector<std::string> one_of_each_kind() {
    Jpeg turned = noisy_jpeg(false);
    turned.exif = exif_orientation(6, true);
    return {encode_png(noise({9, 7})),
            encode(Png{{3, 2}, 3, 2, true, {0, 1, 2, 2, 1, 0}, {red, green, transparent}}),
            encode(turned),
            encode(noisy_jpeg(true)),
            encode(Bmp{{1, 2}, 16, 3, from_hex("00f80000 e0070000 1f000000"), from_hex("00f80000 e0070000")}),
            encode(Bmp{{4, 2}, 4, 2, bmp_palette, from_hex("0401 0000 0003 2100 0100 0001")}),
            encode_gif({3, 3}, {red, green}, {{{1, 1, 2, 2}, {0, 1, 1, 0}, true, 1}}),
            webp_file(webp_lossless),
            webp_file(webp_header({4, 4}, 0x10) + webp_alpha + webp_lossy),
            webp_animation()};
}

} // namespace

TEST_CASE("every kind of PNG gives its pixel values as stored") {
    struct Kind {
        int color_type, channels;
        std::vector<int> depths;
    };
    const Kind kind = GENERATE(Kind{0, 1, {1, 2, 4, 8, 16}}, Kind{2, 3, {8, 16}}, Kind{3, 1, {1, 2, 4, 8}},
                               Kind{4, 2, {8, 16}}, Kind{6, 4, {8, 16}});
    const bool interlaced = GENERATE(false, true);
    const bool keyed = GENERATE(false, true) && kind.color_type <= 2;
    Random random(2);
    for (const int depth : kind.depths) {
        CAPTURE(kind.color_type, depth, interlaced, keyed);
        const unsigned most = (1u << depth) - 1;
        Png png{{11, 9}, kind.color_type, depth, interlaced, {}, {}, keyed};
        if (kind.color_type == 3) png.palette = noise({1 << depth, 1}).data;
        Pixels expected(png.size);
        for (Color& color : expected.data) {
            std::vector<std::uint8_t> v;
            for (int i = 0; i < kind.channels; ++i) {
                png.samples.push_back(static_cast<unsigned>(random.up_to(most)));
                v.push_back(static_cast<std::uint8_t>(std::lround(png.samples.back() * 255.0 / most)));
            }
            color = kind.channels < 3 ? Color{v[0], v[0], v[0]} : Color{v[0], v[1], v[2]};
            if (kind.color_type == 3) color = png.palette[png.samples.back()];
            if (kind.color_type >= 4) color.a = v.back();
            if (keyed &&
                std::equal(png.samples.end() - kind.channels, png.samples.end(), png.samples.begin()))
                color.a = 0;
        }
        CHECK(decode(encode(png)) == expected);
    }
}

TEST_CASE("an encoded PNG is RGBA8 and loses nothing") {
    const Pixels pixels = noise({67, 31});
    const std::string file = encode_png(pixels);
    CHECK(file.substr(16, 10) == from_hex("00000043 0000001f 08 06"));
    CHECK(decode(file) == pixels);
    CHECK_THROWS_AS(encode_png({}), Error);
}

TEST_CASE("damage to a PNG's pixels or transparency is an error") {
    const std::string chunk = GENERATE("IDAT", "PLTE", "tRNS");
    std::string file = encode(Png{{2, 1}, 3, 8, false, {0, 1}, {red, transparent}});
    file[file.find(chunk) + 5] ^= 1;
    CHECK_THROWS_WITH(decode(file), StartsWith("corrupt PNG: " + chunk));
}

TEST_CASE("a JPEG of any colour space becomes opaque RGB") {
    using enum Jpeg::Space;
    const bool progressive = GENERATE(false, true);
    const auto color_of = [&](Jpeg::Space space, std::vector<std::uint8_t> samples) {
        return decode(encode(Jpeg{{1, 1}, space, progressive, std::move(samples)})).at(0, 0);
    };
    CHECK(is_near(color_of(Grey, {90}), {90, 90, 90}));
    CHECK(is_near(color_of(Rgb, {200, 100, 50}), {200, 100, 50}));
    CHECK(is_near(color_of(Cmyk, {255, 100, 0, 128}), {128, 50, 0}));
    CHECK(is_near(color_of(Ycck, {255, 100, 0, 128}), {128, 50, 0}));
}

TEST_CASE("a JPEG is turned as its EXIF orientation says") {
    // The pixels as stored are "abc" over "def". Orientations 0 and 9 mean nothing.
    const std::string_view shown[] = {"abcdef", "abcdef", "cbafed", "fedcba", "defabc",
                                      "adbecf", "daebfc", "fcebda", "cfbead", "abcdef"};
    const bool big_endian = GENERATE(false, true);
    for (int orientation = 0; orientation < 10; ++orientation) {
        const Pixels pixels = decode(encode(Jpeg{{3, 2},
                                                 Jpeg::Space::Grey,
                                                 false,
                                                 {20, 60, 100, 140, 180, 220},
                                                 exif_orientation(orientation, big_endian)}));
        std::string letters;
        for (const Color color : pixels.data) letters += static_cast<char>('a' + color.r / 40);
        CHECK(letters == shown[orientation]);
        CHECK(pixels.size.width == (orientation >= 5 && orientation <= 8 ? 2 : 3));
    }
}

TEST_CASE("a JPEG whose scan stops early is an error, but padding is not") {
    const std::string file = encode(noisy_jpeg(false));
    const std::string end = "\xff\xd9";
    CHECK_THROWS_WITH(decode(file.substr(0, file.size() - 100) + end),
                      "corrupt JPEG: premature end of data segment");
    CHECK(decode(file.substr(0, file.size() - 2) + std::string(40, '\0') + end + "trailer") == decode(file));
}

TEST_CASE("a true-colour BMP is read in either row order and with any masks") {
    const std::string rows = from_hex("0000ff 00ff00 0000  ff0000 030201 0000");
    CHECK(decode(encode(Bmp{{2, 2}, 24, 0, "", rows})).data == Colors{blue, {1, 2, 3}, red, green});
    CHECK(decode(encode(Bmp{{2, -2}, 24, 0, "", rows})).data == Colors{red, green, blue, {1, 2, 3}});
    CHECK(decode(encode(Bmp{{2, 1}, 16, 0, "", from_hex("007c 1000")})).data == Colors{red, {0, 0, 132}});
    const std::string masks = from_hex("0f000000 00f00000 f0000000 000f0000");
    CHECK(decode(encode(Bmp{{1, 1}, 16, 6, masks, from_hex("3124 0000")})).data == Colors{{17, 34, 51, 68}});
}

TEST_CASE("a BMP's fourth byte is alpha unless it is zero throughout") {
    CHECK(decode(encode(Bmp{{2, 1}, 32, 0, "", from_hex("0000ff00 00ff0000")})).data == Colors{red, green});
    CHECK(decode(encode(Bmp{{2, 1}, 32, 0, "", from_hex("00000000 00ff0080")})).data ==
          Colors{transparent, {0, 255, 0, 128}});
}

TEST_CASE("a BMP with a palette is read packed or in runs") {
    const auto colors_of = [](Size size, int bits, int compression, std::string_view hex) {
        return decode(encode(Bmp{size, bits, compression, bmp_palette, from_hex(hex)})).data;
    };
    CHECK(colors_of({3, 1}, 1, 0, "a0000000") == Colors{green, red, green});
    CHECK(colors_of({3, 1}, 4, 0, "21000000") == Colors{blue, green, red});
    CHECK(colors_of({6, 1}, 4, 2, "0301 0003 2210 0001") == Colors{red, green, red, blue, blue, green});
    CHECK(colors_of({3, 2}, 8, 1, "0003 02010000 0000 0002 0100 0201 0001") ==
          Colors{transparent, green, green, blue, green, red});
    CHECK_THROWS_WITH(colors_of({1, 1}, 8, 0, "03000000"),
                      "corrupt BMP: a pixel's colour is not in the palette");
    CHECK_THROWS_WITH(colors_of({3, 1}, 8, 1, "0900 0001"), "corrupt BMP: a run passes the end of its row");
    CHECK_THROWS_WITH(colors_of({1, 1}, 7, 0, "00000000"), StartsWith("unsupported BMP: 7 bits"));
}

TEST_CASE("a GIF gives its first frame, placed on a transparent screen") {
    const GifFrame first{{1, 1, 2, 1}, {1, 0}, false, 0, {black, blue}};
    const GifFrame second{{0, 0, 1, 1}, {0}};
    Pixels expected({3, 2});
    expected.at(1, 1) = blue;
    CHECK(decode(encode_gif({3, 2}, {red, green}, {first, second})) == expected);
    CHECK(decode(encode_gif({1, 1}, {red, green}, {first})) == expected);
}

TEST_CASE("an interlaced GIF's rows are put in order") {
    const Colors palette = noise({16, 1}).data;
    const Pixels pixels =
        decode(encode_gif({1, 10}, palette, {{{0, 0, 1, 10}, {0, 8, 4, 2, 6, 1, 3, 5, 7, 9}, true}}));
    for (int y = 0; y < 10; ++y) CHECK(pixels.at(0, y) == Color{palette[y].r, palette[y].g, palette[y].b});
}

TEST_CASE("a WebP is read lossless, lossy, and with straight alpha") {
    CHECK(decode(webp_file(webp_lossless)).data == lossless_colors);
    CHECK(is_near(decode(webp_file(webp_lossy)).at(3, 3), Color::rgb(0xc86432)));
    CHECK(is_near(decode(webp_file(webp_header({4, 4}, 0x10) + webp_alpha + webp_lossy)).at(3, 3),
                  Color::rgb(0xc86432, 128)));
}

TEST_CASE("an animated WebP gives its first frame, placed on a transparent canvas") {
    Pixels expected({4, 4});
    for (int i = 0; i < 4; ++i) expected.at(2 + i % 2, i / 2) = lossless_colors[i];
    CHECK(decode(webp_animation()) == expected);
}

TEST_CASE("an image over the limit is refused from its header alone") {
    const std::string header =
        GENERATE(from_hex("89504e470d0a1a0a 0000000d 49484452 00002001 0000ffff"),
                 from_hex("ffd8 ffc0 000b 08 ffff 2001 01 011100"), encode(Bmp{{8193, -65535}}),
                 "GIF89a" + from_hex("0120 ffff 000000"), webp_file(webp_header({8193, 65535}, 0)));
    CHECK_THROWS_WITH(decode(header),
                      ContainsSubstring("too large: 8193x65535 pixels, and the limit is 8192"));
}

TEST_CASE("an image at the limit loads") {
    CHECK(decode(encode_png(Pixels({max_image_side, 1}))).size == Size{max_image_side, 1});
}

TEST_CASE("empty or unknown content names the formats that work") {
    const std::string_view bytes =
        GENERATE("", "hello", "RIFF1234WAVEfmt ", "<html><svg/></html>", "<!-- <svg/>");
    CHECK_THROWS_WITH(decode(bytes), ContainsSubstring("PNG, JPEG, BMP, GIF, WebP or SVG"));
}

TEST_CASE("a truncated image is an error, never part of a picture") {
    for (const std::string& file : one_of_each_kind()) {
        const Pixels whole = decode(file);
        for (std::size_t length = 12; length < file.size(); ++length) {
            CAPTURE(file.substr(0, 4), length, file.size());
            try {
                const Pixels pixels = decode(file.substr(0, length));
                CHECK(pixels == whole); // Only padding or a trailer was lost.
            } catch (const Error& error) {
                CHECK_THAT(error.what(), StartsWith("truncated "));
            }
        }
    }
}

TEST_CASE("a mutated image gives an error or a well-formed picture") {
    Random random(3);
    for (const std::string& file : one_of_each_kind()) {
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            std::string mutated = file;
            for (int i = 0; i <= round % 3; ++i)
                mutated[random.up_to(file.size() - 1)] = static_cast<char>(random.next());
            try {
                const Pixels pixels = decode(mutated);
                CHECK(std::ssize(pixels.data) == pixels.size.width * pixels.size.height);
                CHECK(std::max(pixels.size.width, pixels.size.height) <= max_image_side);
            } catch (const Error&) {
                ++refused;
            }
        }
        CHECK(refused > 0);
    }
}
