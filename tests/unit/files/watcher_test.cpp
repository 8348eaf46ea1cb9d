#include "scratch.h"

#include "core/random.h"
#include "files/files.h"
#include "files/watcher.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <thread>

using namespace molt;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

using Names = std::vector<std::string>;

constexpr std::size_t notified = 4096, polled = 0;

/// A watched game with two files that have been read, and a clock that only the test moves.
struct Watched : Scratch {
    Monitor::Time now;
    Files files;

    explicit Watched(std::size_t max_folders) {
        write("game/main.lua", "main 1");
        write("game/lib/a.lua", "a 1");
        files.mount(*this / "game");
        files.watch({[this] { return now; }, max_folders});
        REQUIRE(files.read("main.lua") == "main 1");
        REQUIRE(files.read("./lib\\a.lua") == "a 1");
    }

    /// What was just done on disk happened at the present time; `wait` passes after it.
    Names after(std::chrono::milliseconds wait) {
        Names changed = files.changes();
        now += wait;
        for (std::string& path : files.changes()) changed.push_back(std::move(path));
        return changed;
    }

    /// All that is reported in the next ten frames, which is too soon for any limit on open files.
    Names settle() {
        Names changed;
        for (int frame = 0; frame < 10; ++frame)
            for (std::string& path : after(16ms)) changed.push_back(std::move(path));
        return changed;
    }
};

/// Enough to be notified of the game's top folder but of none below it.
std::size_t few_folders() {
    const fs::path temporary = fs::canonical(fs::temp_directory_path());
    return static_cast<std::size_t>(std::distance(temporary.begin(), temporary.end())) + 2;
}

struct EveryMonitor : Watched {
    EveryMonitor() : Watched(GENERATE(notified, polled, few_folders())) {}
};

} // namespace

TEST_CASE_METHOD(EveryMonitor, "each way of saving is one change") {
    SECTION("in place") {
        write("game/lib/a.lua", "a 2");
    }
    SECTION("twice at once") {
        write("game/lib/a.lua", "a 3");
        write("game/lib/a.lua", "a 2");
    }
    SECTION("by rename") {
        write("game/lib/a.tmp", "a 2");
        rename("game/lib/a.tmp", "game/lib/a.lua");
    }
    SECTION("by emptying first") {
        write("game/lib/a.lua", "");
        CHECK(settle().empty());
        write("game/lib/a.lua", "a 2");
    }
    SECTION("by deleting first") {
        remove("game/lib/a.lua");
        CHECK(settle().empty());
        write("game/lib/a.lua", "a 2");
    }
    SECTION("by making the folder again at once") {
        remove("game/lib");
        write("game/lib/a.lua", "a 2");
    }
    SECTION("by swapping the folder") {
        write("next/a.lua", "a 2");
        rename("game/lib", "old");
        rename("next", "game/lib");
    }
    SECTION("by making the game folder again later") {
        remove("game");
        CHECK(settle().empty());
        write("game/main.lua", "main 1");
        write("game/lib/a.lua", "a 2");
    }
    SECTION("by swapping the game folder") {
        write("next/main.lua", "main 1");
        write("next/lib/a.lua", "a 2");
        rename("game", "old");
        rename("next", "game");
    }
    CHECK(settle() == Names{"lib/a.lua"});
    CHECK(files.read("lib/a.lua") == "a 2");
    CHECK(settle().empty());
    write("game/lib/a.lua", "a 4");
    CHECK(settle() == Names{"lib/a.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "only new content of a file that was asked for is a change") {
    write("game/other.lua", "never asked for");
    write("game/main.lua", "main 1");
    fs::last_write_time(*this / "game/lib/a.lua", fs::file_time_type::clock::now() + 1h);
    CHECK(settle().empty());
    write("game/main.lua", "");
    remove("game/lib");
    CHECK(settle().empty());
    write("game/main.lua", "main 1");
    write("game/lib/a.lua", "a 1");
    CHECK(settle().empty());
}

TEST_CASE_METHOD(EveryMonitor, "a missing file that appears is a change") {
    CHECK_FALSE(files.exists("x/y/b.lua"));
    CHECK_THROWS_AS(files.read("c.lua"), Error);
    fs::create_directory(*this / "game/x");
    CHECK(settle().empty());
    write("game/x/y/b.lua", "b");
    write("game/c.lua", "c");
    CHECK(settle() == Names{"c.lua", "x/y/b.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "a file that was only found is compared by content too") {
    write("game/b.lua", "b 1");
    CHECK(files.exists("b.lua"));
    write("game/b.lua", "b 1");
    CHECK(settle().empty());
    write("game/b.lua", "b 2");
    CHECK(settle() == Names{"b.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "a read doesn't swallow a change") {
    write("game/main.lua", "main 2");
    CHECK(files.read("main.lua") == "main 2");
    CHECK(settle() == Names{"main.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "whoever read in the middle of a save hears of its end") {
    write("game/main.lua", "ma");
    remove("game/lib/a.lua");
    CHECK(files.read("main.lua") == "ma");
    CHECK_THROWS_AS(files.read("lib/a.lua"), Error);
    write("game/main.lua", "main 1");
    write("game/lib/a.lua", "a 1");
    CHECK(settle() == Names{"lib/a.lua", "main.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "edits are seen through links") {
    write("game/art/one", "1");
    write("game/art/two", "2");
    write("outside", "3");
    link("game/current", "art/one");
    CHECK(files.read("current") == "1");
    write("game/art/one", "1 edited");
    CHECK(settle() == Names{"current"});
    link("game/current", "art/two");
    CHECK(settle() == Names{"current"});
    write("game/art/two", "2 edited");
    CHECK(settle() == Names{"current"});
    link("game/current", "../outside");
    CHECK(settle().empty());
}

TEST_CASE_METHOD(EveryMonitor, "a later mount is watched, and hides edits below it") {
    write("mod 1/main.lua", "mod 1");
    write("mod 2/main.lua", "mod 2");
    link("mod", "mod 1");
    files.mount(*this / "mod");
    CHECK(settle() == Names{"main.lua"});
    write("game/main.lua", "main 2");
    CHECK(settle().empty());
    link("mod", "mod 2");
    CHECK(settle() == Names{"main.lua"});
    remove("mod 2/main.lua");
    CHECK(settle() == Names{"main.lua"});
    CHECK(files.read("main.lua") == "main 2");
}

// Tests that count milliseconds change the size, so that polling sees it however coarse file times are.
TEST_CASE_METHOD(EveryMonitor, "files saved together come together, as soon as it is quiet") {
    write("game/main.lua", "main two");
    CHECK(after(9ms).empty());
    write("game/lib/a.lua", "a two");
    CHECK(after(9ms).empty());
    write("game/log.txt", "nobody asked for this");
    CHECK(after(1ms) == Names{"lib/a.lua", "main.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "files saved together come together among many") {
    for (int i = 0; i < 200; ++i) CHECK_FALSE(files.exists(fmt("{}.lua", i)));
    write("game/100.lua", "x");
    write("game/199.lua", "x");
    Names first;
    for (int frame = 0; frame < 10 && first.empty(); ++frame) first = after(16ms);
    CHECK(first == Names{"100.lua", "199.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "a file that is rewritten without end doesn't starve the others") {
    write("game/main.lua", "main two");
    for (std::size_t i = 1; i < 20; ++i) {
        write("game/lib/a.lua", std::string(i, 'a'));
        REQUIRE(after(5ms).empty());
    }
    write("game/lib/a.lua", std::string(20, 'a'));
    CHECK(after(5ms) == Names{"lib/a.lua", "main.lua"});
}

TEST_CASE_METHOD(EveryMonitor, "random edits are reported as a simple model says") {
    Random random(3);
    const Names paths{"lib/a.lua", "lib/deep/b.lua", "main.lua"};
    CHECK_FALSE(files.exists(paths[1]));
    Names on_disk{"a 1", "", "main 1"}, reported = on_disk;
    for (int round = 0; round < 150; ++round) {
        for (auto edits = 1 + random.up_to(3); edits > 0; --edits) {
            const std::size_t i = random.up_to(2);
            const std::string path = "game/" + paths[i];
            const std::string content = Names{"", "x", "y", "zz"}[random.up_to(3)];
            switch (random.up_to(3)) {
            case 0: write(path, on_disk[i] = content); break;
            case 1:
                write(path + "~", on_disk[i] = content);
                rename(path + "~", path);
                break;
            case 2:
                remove(path);
                on_disk[i] = "";
                break;
            default: remove("game/lib"); on_disk[0] = on_disk[1] = "";
            }
            REQUIRE(files.changes().empty());
        }
        Names expected;
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (on_disk[i].empty() || on_disk[i] == reported[i]) continue;
            reported[i] = on_disk[i];
            expected.push_back(paths[i]);
        }
        CAPTURE(round);
        REQUIRE(settle() == expected);
    }
}

#ifdef __linux__

namespace {

struct Inotify : Watched {
    Inotify() : Watched(notified) {}
};

std::size_t count_watches() {
    std::size_t count = 0;
    for (const auto& descriptor : fs::directory_iterator("/proc/self/fdinfo")) {
        std::ifstream info(descriptor.path());
        for (std::string line; std::getline(info, line);) count += line.starts_with("inotify wd:");
    }
    return count;
}

} // namespace

TEST_CASE_METHOD(Inotify, "a file that is still open is held back, but not for ever") {
    std::ofstream writer(*this / "game/main.lua");
    writer << "half" << std::flush;
    fs::permissions(*this / "game/main.lua", fs::perms::owner_all);
    CHECK(after(500ms).empty());
    write("game/lib/a.lua", "a 2");
    CHECK(after(10ms) == Names{"lib/a.lua"});
    SECTION("closed") {
        writer.close();
        CHECK(after(9ms).empty());
    }
    SECTION("left open") {
        CHECK(after(489ms).empty());
    }
    CHECK(after(1ms) == Names{"main.lua"});
}

TEST_CASE_METHOD(Inotify, "a finished save waits briefly for one that is under way") {
    write("game/lib/a.lua", "a 2");
    std::ofstream writer(*this / "game/main.lua");
    writer << "half" << std::flush;
    CHECK(after(50ms).empty());
    writer.close();
    CHECK(after(10ms) == Names{"lib/a.lua", "main.lua"});
}

TEST_CASE_METHOD(Inotify, "a save early in a long frame needs no second frame") {
    CHECK(files.changes().empty());
    write("game/main.lua", "main 2");
    std::this_thread::sleep_for(30ms);
    now += 1h;
    CHECK(files.changes() == Names{"main.lua"});
}

TEST_CASE_METHOD(Inotify, "a save is seen though the event queue overflowed") {
    int capacity = 0;
    std::ifstream("/proc/sys/fs/inotify/max_queued_events") >> capacity;
    if (capacity > 100'000) SKIP("the queue is too long to fill quickly");
    // Two files in turn, because the kernel merges an event with an equal one before it.
    std::ofstream one(*this / "game/1.log"), two(*this / "game/2.log");
    for (int i = 0; i < capacity; ++i) (i % 2 ? one : two) << 'x' << std::flush;
    remove("game/lib");
    write("game/lib/a.lua", "a 2");
    CHECK(settle() == Names{"lib/a.lua"});
    write("game/lib/a.lua", "a 3");
    CHECK(settle() == Names{"lib/a.lua"});
}

TEST_CASE_METHOD(Inotify, "only folders on the way to a file are watched") {
    const std::size_t before = count_watches();
    CHECK(before == few_folders() + 1);
    for (int i = 0; i < 20; ++i) {
        rename("game/lib", fmt("game/old {}", i));
        write("game/lib/a.lua", "a 1");
        CHECK(settle().empty());
    }
    CHECK(count_watches() == before);
}

#endif
