#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>

namespace molt::test {

/// Builds a TrueType font whose measures are easy to work with by hand. The em is 8 font pixels, of
/// which 6 are above the baseline; lines are 10 apart. Every glyph advances by 4 and is one rectangle.
struct BlockFont {
    std::u32string characters;        ///< The first is glyph 1.
    int left = 1, right = 3, top = 5; ///< The rectangle, which stands on the baseline.
    /// Makes glyph 1 a COLR glyph with one orange layer.
    bool layered = false;
    /// Replaces the outlines with a CBDT strike of 16 pixels an em, where glyph 1 is an orange 8×8 square.
    bool strike = false;

    [[nodiscard]] std::string bytes() const {
        const auto tables = this->tables();
        std::string file = longs({0x10000}) + words({length(tables), 0, 0, 0}), bodies;
        for (const auto& [tag, body] : tables) {
            file += tag + longs({0, 12 + 16 * length(tables) + length(bodies), length(body)});
            bodies += body + std::string((4 - body.size() % 4) % 4, '\0');
        }
        return file + bodies;
    }

private:
    template <class Container>
    static int length(const Container& container) {
        return static_cast<int>(container.size());
    }

    static std::string big_endian(int width, std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values)
            for (int i = width - 1; i >= 0; --i) bytes += static_cast<char>(value >> 8 * i);
        return bytes;
    }
    static std::string octets(std::initializer_list<int> values) { return big_endian(1, values); }
    static std::string words(std::initializer_list<int> values) { return big_endian(2, values); }
    static std::string longs(std::initializer_list<int> values) { return big_endian(4, values); }

    [[nodiscard]] std::string character_map() const {
        std::map<int, int> glyphs;
        for (const char32_t c : characters) glyphs.emplace(c, length(glyphs) + 1);
        std::string table = words({0, 1, 3, 10}) + longs({12}) + words({12, 0}) +
                            longs({16 + 12 * length(glyphs), 0, length(glyphs)});
        for (const auto& [c, glyph] : glyphs) table += longs({c, c, glyph});
        return table;
    }

    [[nodiscard]] std::map<std::string, std::string> tables() const {
        constexpr int u = 125; // Font units a pixel.
        const int count = length(characters) + 1;
        const std::string orange = octets({0, 128, 255, 255});
        std::map<std::string, std::string> tables;
        tables["cmap"] = character_map();
        tables["head"] = longs({0x10000, 0, 0, 0x5f0f3cf5}) + words({0, 8 * u}) + std::string(34, '\0');
        tables["hhea"] = words({1, 0, 6 * u, -2 * u, 2 * u}) + std::string(24, '\0') + words({count});
        tables["maxp"] = words({1, 0, count, 4, 1}) + std::string(22, '\0');
        for (int i = 0; i < count; ++i) tables["hmtx"] += words({4 * u, left * u});
        if (strike) {
            tables["CBDT"] = words({3, 0}) + octets({8, 8, 0, 8, 8});
            for (int i = 0; i < 64; ++i) tables["CBDT"] += orange;
            const std::string line = octets({12, -4, 8}) + std::string(9, '\0');
            tables["CBLC"] = longs({0x30000, 1, 56, 24, 1, 0}) + line + line + words({1, 1}) +
                             octets({16, 16, 32, 1}) + words({1, 1}) + longs({8}) + words({1, 1}) +
                             longs({4, 0, 5 + 256});
            return tables;
        }
        const int width = (right - left) * u;
        const std::string rectangle = words({1, left * u, 0, right * u, top * u, 3, 0}) +
                                      octets({1, 1, 1, 1}) + words({left * u, 0, width, 0}) +
                                      words({0, top * u, 0, -top * u});
        for (int i = 0; i < count; ++i) tables["glyf"] += rectangle;
        for (int i = 0; i <= count; ++i) tables["loca"] += words({i * length(rectangle) / 2});
        if (layered) {
            tables["COLR"] = words({0, 1}) + longs({14, 20}) + words({1, 1, 0, 1, 0, 0});
            tables["CPAL"] = words({0, 1, 1, 1}) + longs({14}) + words({0}) + orange;
        }
        return tables;
    }
};

} // namespace molt::test
