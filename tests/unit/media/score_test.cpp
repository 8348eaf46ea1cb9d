#include "media/sound/score.h"

#include <catch2/catch_test_macros.hpp>

using namespace molt;
using namespace std::literals;

TEST_CASE("a MIDI file may have a million events") {
    const auto of_events = [](std::size_t count) {
        const std::string track =
            "\0\xc0\0"s + std::string(2 * (count - 1), '\0'); // the rest repeat its status
        std::string file = "MThd\0\0\0\6\0\0\0\1\0\1MTrk"s;
        for (int shift = 24; shift >= 0; shift -= 8) file += static_cast<char>(track.size() >> shift);
        return read_score(file + track, 48'000);
    };
    CHECK(of_events(1'000'000).events.size() == 1'000'000);
    CHECK_THROWS(of_events(1'000'001));
}
