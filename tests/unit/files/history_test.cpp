#include "files/history.h"

#include <catch2/catch_test_macros.hpp>

using molt::FileHistory;

TEST_CASE("a history shows each version of a file") {
    FileHistory history;
    history.note("a", "first");
    history.note("a", std::nullopt);
    CHECK(history.lacks("a"));
    history.note("a", "third");
    CHECK_FALSE(history.lacks("a"));
    history.show(0);
    CHECK(*history.shown("a") == "first");
    history.show(1);
    CHECK_FALSE(history.shown("a")->has_value());
}

TEST_CASE("saves of text fill a history only up to its limit, and then it lets go of all") {
    FileHistory history;
    std::string text(FileHistory::largest, 'a');
    for (std::size_t save = 1; save < FileHistory::most / text.size(); ++save) {
        ++text[0];
        history.note("level.json", text);
    }
    CHECK_FALSE(history.forgotten());
    CHECK(history.bytes() > FileHistory::budget);

    ++text[0];
    history.note("level.json", text);
    history.note("main.lua", "return {}");
    CHECK(history.forgotten());
    CHECK(history.bytes() == 0);
    CHECK_FALSE(history.lacks("main.lua"));
}
