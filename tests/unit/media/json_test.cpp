#include "core/error.h"
#include "core/random.h"
#include "media/json.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace molt;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;
using Catch::Matchers::StartsWith;
using namespace std::string_literals;

namespace {

struct Transcript final : JsonReader {
    std::string text;

    void null() override { text += "null "; }
    void boolean(bool value) override { text += fmt("{} ", value); }
    void integer(std::int64_t value) override { text += fmt("int:{} ", value); }
    void number(double value) override { text += fmt("float:{} ", value); }
    void string(std::string_view value) override { text += fmt("'{}' ", value); }
    void begin_array() override { text += "array "; }
    void begin_object() override { text += "object "; }
    void key(std::string_view name) override { text += fmt("{}=", name); }
    void end() override { text += "end "; }
};

std::string read(std::string_view bytes) {
    Transcript transcript;
    read_json(bytes, "a.json", transcript);
    return transcript.text;
}

} // namespace

TEST_CASE("JSON arrives in file order") {
    CHECK(read(R"({"z": [null, true, "x"], "a": {}})") ==
          "object z=array null true 'x' end a=object end end ");
    CHECK(read(R"("\u00e9\ud83d\ude00\u0000\n")") == "'\xc3\xa9\xf0\x9f\x98\x80\0\n' "s);
}

TEST_CASE("JSON integers stay integers while they fit") {
    CHECK(read("[1, 1.0, 1e2, -7]") == "array int:1 float:1 float:100 int:-7 end ");
    CHECK(read("9223372036854775807") == "int:9223372036854775807 ");
    CHECK(read("-9223372036854775808") == "int:-9223372036854775808 ");
    CHECK(read("9223372036854775808") == "float:9223372036854775808 ");
    CHECK(read("100000000000000000000") == "float:1e+20 ");
}

TEST_CASE("JSON may have a byte order mark, CRLF and comments") {
    CHECK(read("\xef\xbb\xbf// one\r\n[1, /* two\r\n */ \"//\"]\r\n// three") == "array int:1 '//' end ");
    CHECK(read("\xff\xfe[\0]\0"s) == "array end ");
}

TEST_CASE("a JSON error gives the file, the line and a plain cause") {
    CHECK_THROWS_WITH(read(""), "a.json:1: the file is empty");
    CHECK_THROWS_WITH(read("// nothing"), "a.json:1: unexpected end of input; expected a value");
    CHECK_THROWS_WITH(read("[1,\r\n2\r\n\r\n"), "a.json:2: unexpected end of input; expected ']'");
    CHECK_THROWS_WITH(read("[1\n2\n]"), "a.json:2: unexpected number; expected ']'");
    CHECK_THROWS_WITH(read("{\"a\": 1,\n}"), "a.json:2: JSON allows no comma after the last item");
    CHECK_THROWS_WITH(read("{\n\na: 1}"), "a.json:3: unexpected text; expected a key in double quotes");
    CHECK_THROWS_WITH(read("[\n'a']"), "a.json:2: unexpected text; a string needs double quotes");
    CHECK_THROWS_WITH(read("1\n\"a\""), "a.json:2: unexpected string; expected end of input");
    CHECK_THROWS_WITH(read("[\n1e999]"), "a.json:2: a number is too large");
    CHECK_THROWS_WITH(read("[\n\"a\n]"), StartsWith("a.json:2: invalid string: control character"));
    CHECK_THROWS_WITH(read("\"\xe9\""), "a.json:1: invalid string: ill-formed UTF-8 byte");
    CHECK_THROWS_WITH(read("1\n\0 2"s), StartsWith("a.json:2: unexpected zero byte"));
}

TEST_CASE("JSON nests up to a limit") {
    const std::string deepest = std::string(max_json_depth, '[') + std::string(max_json_depth, ']');
    CHECK(read(deepest).size() == max_json_depth * "array end "s.size());
    CHECK_THROWS_WITH(read("[\n\n" + deepest + "\n]"),
                      "a.json:3: arrays and objects are nested more than 200 deep");

    std::string wide = "[";
    for (int i = 0; i <= max_json_depth; ++i) wide += "[], {}, ";
    CHECK(read(wide + "0]").ends_with("int:0 end "));
}

TEST_CASE("cut and garbled JSON always gives an error of the same plain form") {
    const std::string file = "{\"a\": [1, -2.5e3, true, null],\n /* c */ \"b\": {\"\\u00e9\": \"x\"}}";
    Random random(4);
    for (int round = 0; round < 2000; ++round) {
        std::string damaged = file.substr(0, 2 + random.up_to(file.size() - 4));
        damaged[random.up_to(damaged.size() - 1)] = static_cast<char>(128 + random.up_to(127));
        CHECK_THROWS_WITH(read(damaged), Matches("a\\.json:[12]: [ -~]+") &&
                                             !ContainsSubstring("json.exception") &&
                                             !ContainsSubstring("last read"));
    }
}
