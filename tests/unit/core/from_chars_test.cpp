#include "core/from_chars.h"

#include <catch2/catch_template_test_macros.hpp>

#include <array>
#include <cmath>
#include <random>
#include <string>

TEMPLATE_TEST_CASE("the web build reads fractions as the standard library does", "", float, double) {
    constexpr auto pieces = std::to_array({"0",  "1", "7", "25", "308", "324", "45", "9007199254740993",
                                           ".",  ".", "-", "+",  "e",   "e-",  "E",  "p",
                                           "p-", "f", "x", " ",  "inf", "nan"});
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    for (int round = 0; round < 20000; ++round) {
        std::string text;
        for (auto count = random() % 6; count > 0; --count) text += pieces[random() % pieces.size()];
        const auto format = round % 4 ? std::chars_format::general : std::chars_format::hex;
        // libstdc++ takes this for an exponent.
        if (text.find("p+-") != std::string::npos) continue;
        const char* const end = text.data() + text.size();
        TestType ours = 5, theirs = 5;
        const auto found = molt::detail::read_real(text.data(), end, ours, format);
        const auto expected = std::from_chars(text.data(), end, theirs, format);
        CAPTURE(text, format, ours, theirs);
        REQUIRE(found == expected);
        REQUIRE(((ours == theirs && std::signbit(ours) == std::signbit(theirs)) ||
                 (std::isnan(ours) && std::isnan(theirs))));
    }
}
