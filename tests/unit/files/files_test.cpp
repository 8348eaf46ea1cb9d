#include "scratch.h"

#include "core/random.h"
#include "files/data_folder.h"
#include "files/disk.h"
#include "files/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

using namespace molt;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;
namespace fs = std::filesystem;

namespace {

using Names = std::vector<std::string>;
using Contents = std::vector<std::pair<std::string, std::string>>;

struct Game : Scratch {
    Files files;

    void mount(std::string_view path) { files.mount(*this / path); }

    std::string mount_error(std::string_view path) {
        return error_of([&] { mount(path); });
    }

    [[nodiscard]] std::string read_error(std::string_view path) const {
        return error_of([&] { return files.read(path); });
    }

    /// `adjust` is given each entry.
    void zip(std::string_view path, const Contents& contents,
             const std::function<void(zip_t*, zip_uint64_t)>& adjust = {}) const {
        zip_t* archive = zip_open((*this / path).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, content] : contents) {
            zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
            const zip_int64_t index = zip_file_add(archive, name.c_str(), source, 0);
            REQUIRE(index >= 0);
            if (adjust) adjust(archive, static_cast<zip_uint64_t>(index));
        }
        REQUIRE(zip_close(archive) == 0);
    }

    /// Overwrites a 32-bit field in the central directory's record of a zip's only entry.
    void patch_zip(std::string_view path, std::size_t offset, std::uint32_t value) const {
        std::string bytes = read_file(*this / path);
        const std::size_t field = bytes.rfind("PK\1\2") + offset;
        for (std::size_t i = 0; i < 4; ++i) bytes[field + i] = static_cast<char>(value >> (8 * i));
        write(path, bytes);
    }
};

constexpr std::size_t checksum_field = 16, size_field = 24;

/// Sets an environment variable, or with null unsets it, for one scope.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        set(value);
    }
    ~Variable() { set(old_ ? old_->c_str() : nullptr); }
    void set(const char* value) const { value ? setenv(name_, value, 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

} // namespace

TEST_CASE("a path has one spelling") {
    CHECK(normalize_path("./a//b/../c.png") == "a/c.png");
    CHECK(normalize_path("a\\b\\") == "a/b");
    CHECK(normalize_path("a/..").empty());
    CHECK(normalize_path("").empty());
    CHECK(normalize_path("..a/b../...") == "..a/b../...");
}

TEST_CASE("a path that leaves the game is refused") {
    const auto error = [](std::string_view path) { return error_of([&] { return normalize_path(path); }); };
    for (const char* path : {"..", "../a", "a/../../a", "a\\..\\..\\b"})
        CHECK(error(path) == path + ": the path leads out of the game folder"s);
    for (const char* path : {"/a", "\\a", "\\\\host\\a", "C:\\a", "c:a", "./C:/a", "a/../C:/b"})
        CHECK(error(path) == path + ": the path is absolute; use one relative to the game folder"s);
    CHECK(error("a.lua\0.png"s) == "a.lua\\0...: a path can't contain a NUL byte");
    CHECK_THAT(error(std::string(4097, 'a')), EndsWith("longer than 4096 bytes"));
}

TEST_CASE("normalising agrees with the standard library on random paths") {
    Random random(1);
    const Names parts{"a", "bc", "é", ".", "..", "", "..."};
    for (int round = 0; round < 2000; ++round) {
        std::string path = ".";
        for (auto count = random.up_to(6); count > 0; --count) path += '/' + parts[random.up_to(6)];
        CAPTURE(path);
        const std::string expected = fs::path(path + "/end").lexically_normal().string();
        if (expected.starts_with("../"))
            REQUIRE_THROWS_AS(normalize_path(path + "/end"), Error);
        else
            REQUIRE(normalize_path(path + "/end") == expected);
    }
}

TEST_CASE_METHOD(Game, "the latest mount is on top, and listings merge") {
    write("base/a.txt", "base");
    write("base/art/b c.txt", "\0\r\n\xff"s);
    write("base/empty", "");
    zip("patch.bin", {{"a.txt", "patch"}, {"art/船.txt", "ship"}});
    mount("base");
    mount("patch.bin");
    CHECK(files.read("art/../a.txt") == "patch");
    CHECK(files.read("art\\b c.txt") == "\0\r\n\xff"s);
    CHECK(files.read("art/船.txt") == "ship");
    CHECK(files.read("empty").empty());
    CHECK(files.exists("empty"));
    CHECK_FALSE(files.exists("art"));
    CHECK_FALSE(files.exists(""));
    CHECK_FALSE(files.exists("empty/below"));
    CHECK(files.list("") == Names{"a.txt", "art/", "empty"});
    CHECK(files.list("art/") == Names{"b c.txt", "船.txt"});
    CHECK(files.list("nowhere").empty());
}

TEST_CASE_METHOD(Game, "links work inside the game and nowhere else") {
    write("game/art/a.txt", "inside");
    write("game2/b.txt", "outside");
    link("game/relative", "art/a.txt");
    link("game/absolute", *this / "game/art");
    link("game/out", "../game2/b.txt");
    link("game/out_folder", *this / "game2");
    link("game/out_dangling", "../nothing");
    link("game/loop", "loop");
    link("shortcut", "game");
    mount("shortcut/");
    CHECK(files.read("relative") == "inside");
    CHECK(files.read("absolute/a.txt") == "inside");
    for (const char* path : {"out", "out_folder/b.txt", "out_dangling"}) {
        CHECK(read_error(path) == path + ": a symbolic link leads out of the game folder"s);
        CHECK_THROWS_AS(files.exists(path), Error);
    }
    CHECK_THROWS_AS(files.list("out_folder"), Error);
    CHECK(read_error("loop") == "loop: its symbolic links form a loop");
    CHECK(files.list("") == Names{"absolute/", "art/", "relative"});
}

TEST_CASE_METHOD(Game, "what is not a file, or too large, is refused unread") {
    write("game/art/huge", "");
    fs::resize_file(*this / "game/art/huge", max_file_size + 1);
    REQUIRE(mkfifo((*this / "game/pipe").c_str(), 0600) == 0);
    mount("game");
    CHECK(read_error("art") == "art: is a folder, not a file");
    CHECK(read_error("pipe") == "pipe: is a pipe, socket or device, not a file");
    CHECK_FALSE(files.exists("pipe"));
    CHECK(read_error("art/huge") == "art/huge: is 1073741825 bytes, over the limit of 1 GiB for one file");
    CHECK_THAT(mount_error("game/pipe"), EndsWith("pipe: is not a folder or a zip"));
    CHECK_THAT(mount_error("nothing"), EndsWith("nothing: no such folder or zip"));
}

TEST_CASE_METHOD(Game, "a missing file's error names the one that was probably meant") {
    for (const char* path : {"Ship.png", "ship.jpg", "Art/Hero/idle.png", "art/other.png", "sounds/laser.ogg",
                             "b.lua", "Été.png"})
        write("game/"s + path, "x");
    mount("game");
    const Contents cases{{"ship.png", "Ship.png"},
                         {"art/hero/IDLE.png", "Art/Hero/idle.png"},
                         {"sounds/laser.wav", "sounds/laser.ogg"},
                         {"sounds/laser", "sounds/laser.ogg"},
                         {"sound/lazer.ogg", "sounds/laser.ogg"},
                         {"shpi.png", "Ship.png"},
                         {"été.png", "Été.png"}};
    for (const auto& [asked, meant] : cases)
        CHECK(read_error(asked) == fmt("{}: not found in the game folder, which has \"{}\"", asked, meant));
    for (const char* path : {"star.png", "a.lua", "sounds/music.ogg", "levels/one.json"})
        CHECK(read_error(path) == path + ": not found in the game folder"s);
}

TEST_CASE_METHOD(Game, "a zip's sole top folder is its root") {
    zip("game.zip", {{"My Game/", ""},
                     {"My Game/main.lua", "main"},
                     {"My Game\\art\\ship.png", "ship"},
                     {"My Game/saves/", ""},
                     {"__MACOSX/My Game/._main.lua", "junk"},
                     {".DS_Store", "junk"},
                     {"Thumbs.db", "junk"},
                     {"../escape", "x"},
                     {"My Game/art/../main.lua", "x"},
                     {"/absolute", "x"}});
    mount("game.zip");
    CHECK(files.list("") == Names{"art/", "main.lua", "saves/"});
    CHECK(files.read("main.lua") == "main");
    CHECK(files.read("art/ship.png") == "ship");
    CHECK(read_error("saves") == "saves: is a folder, not a file");
    CHECK(read_error("Main.lua") == "Main.lua: not found in the game folder, which has \"main.lua\"");
}

TEST_CASE_METHOD(Game, "a zip with two top folders keeps both") {
    const std::string large(5'000'000, 'z');
    zip("game.zip", {{"a/large", large}, {"ab/empty", ""}});
    mount("game.zip");
    CHECK(files.list("") == Names{"a/", "ab/"});
    CHECK((files.read("a/large") == large));
    CHECK(files.read("ab/empty").empty());
}

TEST_CASE_METHOD(Game, "a bad zip says what is wrong with it") {
    const Contents contents{{"a.txt", std::string(1000, 'a')}};
    zip("game.zip", contents);
    SECTION("not a zip") {
        write("game.zip", "return {}");
        CHECK_THAT(mount_error("game.zip"), ContainsSubstring("game.zip: is not a folder or a zip"));
    }
    SECTION("cut short") {
        fs::resize_file(*this / "game.zip", 60);
        CHECK_THAT(mount_error("game.zip"), ContainsSubstring("damaged") || ContainsSubstring("cut short"));
    }
    SECTION("encrypted") {
        zip("game.zip", contents, [](zip_t* archive, zip_uint64_t index) {
            zip_file_set_encryption(archive, index, ZIP_EM_TRAD_PKWARE, "word");
        });
        CHECK_THAT(mount_error("game.zip"), ContainsSubstring("game.zip: the zip is encrypted"));
    }
    SECTION("a link") {
        zip("game.zip", contents, [](zip_t* archive, zip_uint64_t index) {
            zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, 0120777u << 16);
        });
        mount("game.zip");
        CHECK_THAT(read_error("a.txt"), StartsWith("a.txt: is a symbolic link in"));
    }
    SECTION("a wrong checksum") {
        patch_zip("game.zip", checksum_field, 1);
        mount("game.zip");
        CHECK_THAT(read_error("a.txt"), StartsWith("a.txt: is damaged in"));
    }
    SECTION("a false size") {
        for (const std::uint32_t size : {0u, 999u, 1001u, 1u << 30}) {
            patch_zip("game.zip", size_field, size);
            mount("game.zip");
            CHECK_THAT(read_error("a.txt"), StartsWith("a.txt: is damaged in"));
        }
    }
    SECTION("a size over the limit") {
        patch_zip("game.zip", size_field, (1u << 30) + 1);
        mount("game.zip");
        CHECK(read_error("a.txt") == "a.txt: is 1073741825 bytes, over the limit of 1 GiB for one file");
    }
}

TEST_CASE_METHOD(Game, "a zip damaged anywhere gives the right content or an error") {
    const std::string content = "print('one') print('two') print('one') print('two')";
    zip("good.zip", {{"main.lua", content}});
    const std::string good = read_file(*this / "good.zip");
    Random random(2);
    int errors = 0;
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string bytes = good;
        bytes[at] = static_cast<char>(bytes[at] ^ static_cast<char>(1 + random.up_to(254)));
        write("bad.zip", bytes);
        CAPTURE(at);
        std::string got = content;
        errors += error_of([&] {
                      Files damaged;
                      damaged.mount(*this / "bad.zip");
                      got = damaged.read("main.lua");
                  }) != "no error";
        REQUIRE(got == content);
    }
    CHECK(errors > 0);
}

TEST_CASE_METHOD(Game, "writing replaces a file whole, and keeps its links and permissions") {
    const fs::path file = *this / "a/b/save";
    write_file(file, "old");
    fs::permissions(file, fs::perms::owner_all);
    link("shortcut", file);
    std::ifstream early_reader(file);
    write_file(*this / "shortcut", "new\0"s);

    std::string seen;
    early_reader >> seen;
    CHECK(seen == "old");
    CHECK(read_file(file) == "new\0"s);
    CHECK(fs::status(file).permissions() == fs::perms::owner_all);
    mount("a/b");
    CHECK(files.list("") == Names{"save"});

    CHECK_THAT(error_of([&] { write_file(*this / "a", ""); }), EndsWith("a: is a folder, not a file"));
    CHECK_THAT(error_of([&] { write_file(file / "c", ""); }), ContainsSubstring("its folder can't be made"));
    CHECK_THAT(error_of([&] { return read_file(*this / "none"); }), EndsWith("none: not found"));
}

TEST_CASE_METHOD(Game, "a pipe is written to, not replaced") {
    const fs::path pipe = *this / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_file(pipe, "abc");
    std::string seen(3, ' ');
    CHECK(read(reader, seen.data(), 3) == 3);
    close(reader);
    CHECK(seen == "abc");
}

TEST_CASE_METHOD(Game, "the data folder is made at the first write, and confines it") {
    const Variable data_home("XDG_DATA_HOME", (*this / "data").c_str());
    const DataFolder data("my game");
    CHECK(data.root() == *this / "data/molt/my game");
    CHECK_FALSE(data.find("slots/1.sav"));
    CHECK_THROWS_AS(data.path_for_writing("../other/1.sav"), Error);
    CHECK_THROWS_AS(data.path_for_writing("."), Error);
    CHECK_FALSE(fs::exists(*this / "data"));

    std::ofstream(data.path_for_writing("slots\\1.sav")) << "saved";
    CHECK(data.find("./slots/1.sav") == *this / "data/molt/my game/slots/1.sav");
    CHECK_FALSE(data.find("slots"));
    CHECK_THROWS_AS(data.path_for_writing("slots"), Error);

    link("data/molt/my game/out", *this / "not yet");
    CHECK(error_of([&] { return data.path_for_writing("out"); }) ==
          "out: a symbolic link leads out of the data folder");
}

TEST_CASE_METHOD(Game, "the data folder falls back to the home folder") {
    const Variable data_home("XDG_DATA_HOME", "relative"), home("HOME", (*this / "home").c_str());
    CHECK(DataFolder("a").root() == *this / "home/.local/share/molt/a");
    home.set(nullptr);
    CHECK_FALSE(DataFolder("a").find("b"));
    CHECK_THAT(error_of([] { return DataFolder("a").path_for_writing("b"); }), ContainsSubstring("set HOME"));
}

TEST_CASE_METHOD(Game, "any id becomes one folder name") {
    const Variable data_home("XDG_DATA_HOME", (*this / "data").c_str());
    const Contents cases{
        {"宇宙船 2.0", "宇宙船 2.0"}, {"../../x", "_._.._x"}, {"..", "__"},    {"", "unnamed"},
        {"a:b\\c\0\xff"s, "a_b_c__"}, {"end.", "end_"},       {"Con", "_Con"}, {"com1.x", "_com1.x"}};
    for (const auto& [id, name] : cases) CHECK(DataFolder(id).root() == *this / ("data/molt/" + name));
    const std::string long_id(300, 'a');
    CHECK(DataFolder(long_id).root().filename().string().size() < 128);
    CHECK(DataFolder(long_id + "1").root() != DataFolder(long_id + "2").root());
}
