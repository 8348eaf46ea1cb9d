#include "core/apart.h"
#include "core/error.h"
#include "core/memory.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <unistd.h>
#include <vector>

using namespace molt;
using Catch::Matchers::StartsWith;

namespace {

/// A stand-in for /proc and /sys.
struct System {
    std::string root = std::filesystem::temp_directory_path() / fmt("molt-system-{}", getpid());

    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    ~System() {
        std::error_code ignored;
        std::filesystem::remove_all(root, ignored);
    }

    void write(const std::string& path, std::string_view text) const {
        std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
        std::ofstream(root + path) << text;
    }
};

} // namespace

TEST_CASE_METHOD(System, "spare memory is the least that the machine and each control group leave") {
    CHECK(spare_memory(root) > 1 << 30);
    write("/proc/meminfo", "MemFree:    1 kB\nMemAvailable:    900 kB\nSwapFree:  100 kB\n");
    write("/proc/self/status", "RssAnon:\t 30 kB\nRssFile:\t 500 kB\nRssShmem:\t 20 kB\n");
    CHECK(spare_memory(root) == 1000 * 1024);

    write("/proc/self/cgroup", "0::/user/game\n");
    write("/sys/fs/cgroup/user/game/memory.max", "max\n");
    CHECK(spare_memory(root) == 1000 * 1024);
    write("/sys/fs/cgroup/user/memory.max", "512000\n");
    CHECK(spare_memory(root) == (500 + 100 - 50) * 1024);

    write("/proc/self/cgroup", "4:memory:/unseen\n0::/\n");
    write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "204800\n");
    CHECK(spare_memory(root) == (200 + 100 - 50) * 1024);
}

TEST_CASE("memory that is promised counts until it is settled") {
    const std::uint64_t fifth = spare_memory() / 5;
    const auto promise_tenfold = [&] {
        for (int i = 0; i < 50; ++i) promise_memory(fifth);
    };
    CHECK_THROWS_WITH(promise_tenfold(), StartsWith("out of memory: this needs"));
    settle_memory();
    CHECK_NOTHROW(check_memory(fifth));
}

TEST_CASE("work that runs apart gives its result or error, has its questions answered, and changes nothing") {
    int changed = 0, asked = 0;
    const std::string large(1 << 20, 'x');
    const auto work = [&](Ask ask) {
        ++changed;
        return ask(large);
    };
    const auto answer = [&](std::string_view question) { return fmt("{}{}", question, ++asked); };
    CHECK(run_apart("working", {10, 100}, work, answer) == large + "1");
    CHECK(changed == 0);
    CHECK(asked == 1);
    CHECK_THROWS_WITH(run_apart("working", {10, 100}, []() -> std::string { fail("no good"); }), "no good");
}

TEST_CASE("work that runs apart is stopped at its allowance, and may crash") {
    const auto spin = [] {
        for (volatile bool going = true; going;) {
        }
        return std::string();
    };
    CHECK_THROWS_WITH(run_apart("spinning", {0.05, 100}, spin),
                      StartsWith("spinning takes over 0.05 seconds"));
    const auto hoard = [&] {
        const std::vector<char> kept(20 << 20, 1);
        return spin() + std::string(kept.begin(), kept.end());
    };
    CHECK_THROWS_WITH(run_apart("hoarding", {10, 10}, hoard), StartsWith("hoarding takes over 10 MiB"));
    CHECK_THROWS_WITH(run_apart("falling", {10, 100}, []() -> std::string { std::abort(); }),
                      "falling ran out of stack or memory, or crashed");
}
